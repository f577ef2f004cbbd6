"""Following a tournament server."""

from collections.abc import Iterator
from threading import Event

from ttt_studio.errors import StudioError
from ttt_studio.game import Line
from ttt_studio.live.client import Client, ServerError
from ttt_studio.live.feed import FeedStatus, FeedUpdate, FreshStart, GameUpdate, NoteUpdate
from ttt_studio.live.messages import Game, GamePage, NewNote, NotePage, PublishedNote
from ttt_studio.study import Study

_RETRY_SECONDS = 1.0
_MOST_GAMES = 10_000


class ServerFeed:
    def __init__(self, client: Client) -> None:
        self.name = client.url
        self._client = client
        self._games: dict[int, Game] = {}
        self._problems: dict[int, str] = {}

    def updates(self, known: list[Study], stop: Event) -> Iterator[list[FeedUpdate]]:
        """After a break it reads everything again, since the server may have another database by then."""
        while not stop.is_set():
            try:
                last_event, updates = self._read_everything()
                yield updates
                for _, message in self._client.events(last_event):
                    if stop.is_set():
                        return
                    updates = self._updates_for(message) if message else []
                    yield [*updates, FeedStatus(True, tuple(self._problems.values()))]
            except ServerError as error:
                yield [FeedStatus(False, (str(error),))]
                stop.wait(_RETRY_SECONDS)

    def check_can_publish(self, key: str) -> None:
        """Raises `StudioError` without a token, or if the server lacks this game."""
        self._id_of(key)
        if not self._client.token:
            raise StudioError("to publish, start with a commentator's token in TTT_STUDIO_TOKEN")

    def publish(self, key: str, line: Line, text: str) -> str:
        """Returns the name under which the server published the note. Raises `StudioError` if it did not."""
        note = NewNote(line.names, text)
        return self._client.post(f"/api/games/{self._id_of(key)}/notes", note, PublishedNote).author

    def _id_of(self, key: str) -> int:
        for game in list(self._games.values()):
            if game.key == key:
                return game.id
        raise StudioError("only notes on a server's games can be published")

    def _read_everything(self) -> tuple[int, list[FeedUpdate]]:
        """Returns the last event from before anything was read, and the latest games and their notes."""
        page = self._client.get("/api/games", GamePage)
        last_event, games = page.last_event, page.games
        while page.next and len(games) < _MOST_GAMES:
            page = self._client.get("/api/games", GamePage, before=page.next)
            games += page.games
        messages: list[Game | PublishedNote] = [*reversed(games)]
        after: int | None = 0
        while after is not None:
            notes = self._client.get("/api/notes", NotePage, after=after)
            messages += notes.notes
            after = notes.next

        self._games, self._problems = {}, {}
        updates: list[FeedUpdate] = [FreshStart(frozenset(game.key for game in games))]
        for message in messages:
            updates += self._updates_for(message)
        return last_event, updates

    def _updates_for(self, message: Game | PublishedNote) -> list[FeedUpdate]:
        if isinstance(message, PublishedNote):
            game = self._games.get(message.game)
            return [NoteUpdate(game.key, message.author, message.line, message.text)] if game else []
        # An event from while the lists were read is older than they are, and must not look like moves taken back.
        if message.id in self._games and message.revision < self._games[message.id].revision:
            return []
        try:
            line = Line.start(message.rules).extend(message.moves)
        except StudioError as error:
            self._problems[message.id] = f"game {message.id}: {error}"
            return []
        self._problems.pop(message.id, None)
        self._games[message.id] = message
        return [GameUpdate(message.key, line, message.details)]
