"""Following a tournament server."""

from collections.abc import Iterator
from threading import Event

from ttt_studio.errors import StudioError
from ttt_studio.game import Line
from ttt_studio.live import messages
from ttt_studio.live.client import Client, ServerError
from ttt_studio.live.following import News, Shared, Sighting, Status
from ttt_studio.study import Study

_RETRY_SECONDS = 1.0
_MOST_GAMES = 10_000


class ServerFeed:
    def __init__(self, client: Client) -> None:
        self.name = client.url
        self.client = client
        self._keys: dict[int, str] = {}
        self._problems: dict[int, str] = {}
        self._revisions: dict[int, int] = {}

    def news(self, known: list[Study], stop: Event) -> Iterator[list[News]]:
        """After a break it goes on from the last event that it saw."""
        last: int | None = None
        while not stop.is_set():
            try:
                if last is None:
                    last, everything = self._everything()
                    yield [news for message in everything for news in self._news_of(message)]
                for event_id, message in self.client.events(last):
                    last = event_id
                    if stop.is_set():
                        return
                    yield [*(self._news_of(message) if message else ()), Status(True, tuple(self._problems.values()))]
            except ServerError as error:
                last = None if error.status == 409 else last
                yield [Status(False, (str(error),))]
                stop.wait(_RETRY_SECONDS)

    def _everything(self) -> tuple[int, list[messages.Game | messages.Note]]:
        """The latest games, oldest first, and the notes; and the last event from before either was read."""
        first = page = self.client.get("/api/games", messages.Games)
        games = list(page.games)
        while page.next and len(games) < _MOST_GAMES:
            page = self.client.get("/api/games", messages.Games, before=page.next)
            games += page.games
        notes = messages.Notes([], 0)
        found: list[messages.Game | messages.Note] = [*reversed(games)]
        while notes.next is not None:
            notes = self.client.get("/api/notes", messages.Notes, after=notes.next)
            found += notes.notes
        # Events that the pages already show are met again, and must not look like moves taken back.
        self._revisions = {game.id: game.revision for game in games}
        return first.last_event, found

    def _news_of(self, message: messages.Game | messages.Note) -> Iterator[News]:
        if isinstance(message, messages.Note):
            if message.game in self._keys:
                yield Shared(self._keys[message.game], message.author, message.line, message.text)
        elif message.revision >= self._revisions.get(message.id, 0):
            try:
                line = Line.start(message.rules).extend(message.moves)
            except StudioError as error:
                self._problems[message.id] = f"game {message.id}: {error}"
                return
            self._problems.pop(message.id, None)
            self._keys[message.id] = message.key
            yield Sighting(message.key, line, message.details, id=message.id)
