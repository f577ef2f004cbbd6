"""Live games in the workbench. The feed is read in a thread, and its news applied a handful of times a second."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from threading import Event, Thread
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from ttt_studio.analysis import Verdict
from ttt_studio.errors import StudioError
from ttt_studio.game import Line
from ttt_studio.live.drama import FORCED_WIN, sharpness, swing
from ttt_studio.live.following import Feed, News, Shared, Sighting, Status, followed, with_shared
from ttt_studio.study import Study
from ttt_studio.study.captions import pairing
from ttt_studio.study.collection import Games
from ttt_studio.tui.scout import Scout

if TYPE_CHECKING:
    from ttt_studio.tui.workbench import Workbench

TICK_SECONDS = 0.05
_ALERT_SECONDS = 6


class Alert(NamedTuple):
    words: str
    key: str = ""
    """The game it is about."""


@dataclass
class Table:
    """One live game, as the wall shows it."""

    seen: Sighting
    sharpness: float
    swing: str
    shown_ply: int = 0
    """How far the commentator has watched it."""


class Watch:
    def __init__(self, bench: Workbench, feed: Feed) -> None:
        self.feed = feed
        self.tables: dict[str, Table] = {}
        self.status: Status | None = None
        self.alert: Alert | None = None
        """The latest, which the key bar shows for a while."""
        self._alert_until = 0.0
        self.scout = Scout(bench.analyst, self._forced_win)
        self._bench = bench
        self._session = bench.session
        self._inbox: deque[Table | Shared | Status] = deque()
        self._stop = Event()
        Thread(target=self._listen, args=(list(self._session.file.games.values()),), daemon=True).start()

    def close(self) -> None:
        self._stop.set()

    @property
    def has_news(self) -> bool:
        return bool(self._inbox or (self.alert and monotonic() > self._alert_until))

    @property
    def table(self) -> Table | None:
        """The game in view."""
        return self.tables.get(self._session.study.key)

    @property
    def is_following(self) -> bool:
        return self._session.line == self._session.study.played

    @property
    def unseen(self) -> int:
        """Moves played since the commentator was last at the tip of this game."""
        return table.seen.line.ply - table.shown_ply if (table := self.table) else 0

    def ranked(self) -> list[Study]:
        """The sharpest first, and finished games last."""
        games = self._session.file.games
        studies = [games[key] for key in self.tables if key in games]
        return sorted(studies, key=lambda study: (study.result is not None, -self.tables[study.key].sharpness))

    def show(self, key: str) -> None:
        """Go to the tip of this game."""
        self._session.switch_to(key)
        self._session.go(self._session.study.played)
        self._note_seen()

    def _note_seen(self) -> None:
        if (table := self.table) and self.is_following:
            table.shown_ply = table.seen.line.ply

    def take_news(self) -> None:
        bench, session = self._bench, self._session
        news = [self._inbox.popleft() for _ in range(len(self._inbox))]
        # A draft keeps its move in view.
        follows = self.is_following and not (bench.entry and bench.entry.HOLDS_CURSOR)
        self._note_seen()
        had_games, alerts = self.table is not None, list[Alert]()
        session.file.update_all(lambda games: self._applied(games, news, alerts))
        session.catch_up()
        if not had_games and self.tables and not (bench.entry and bench.entry.HOLDS_CURSOR):
            self.show(self.ranked()[0].key)
        elif follows:
            session.go(session.study.played)
        self._note_seen()
        if alerts or monotonic() > self._alert_until:
            self._raise(alerts[-1] if alerts else None)

    def _raise(self, alert: Alert | None) -> None:
        self.alert, self._alert_until = alert, monotonic() + _ALERT_SECONDS

    def _forced_win(self, key: str, line: Line, verdict: Verdict) -> None:
        """Nothing is said of a line that has been corrected or finished meanwhile."""
        table, study = self.tables[key], self._session.file.games.get(key)
        if study and not study.result and study.is_played(line):
            table.sharpness = max(table.sharpness, FORCED_WIN)
            self._raise(Alert(f"{pairing(study)}: After {line.label}, {verdict}.", key))

    def _applied(self, games: Games, news: list[Table | Shared | Status], alerts: list[Alert]) -> Games:
        changed: Games = {}
        for item in news:
            if isinstance(item, Status):
                old = self.status.problems if self.status else ()
                alerts += [Alert(problem) for problem in item.problems if problem not in old]
                self.status = item
                continue
            key = item.seen.key if isinstance(item, Table) else item.key
            study = changed.get(key) or games.get(key)
            try:
                if isinstance(item, Table):
                    changed[key] = followed(study, item.seen)
                    alerts += self._seat(item, changed[key])
                elif study:
                    changed[key] = with_shared(study, item)
            except StudioError as error:
                alerts.append(Alert(f"{self.feed.name}: {error}"))
        changed = {key: study for key, study in changed.items() if study is not games.get(key)}
        return games | changed if changed else games

    def _seat(self, table: Table, study: Study) -> list[Alert]:
        """Returns the alerts that this state of a game calls for."""
        old, self.tables[study.key] = self.tables.get(study.key), table
        if not study.result:
            self.scout.notice(study.key, table.seen.line)
        if old is None:
            return []
        line, name = table.seen.line, pairing(study)
        table.shown_ply = min(old.shown_ply, line.shared_with(old.seen.line).ply)
        if not line.starts_with(old.seen.line):
            return [Alert(f"{name}: corrected, and now at {line.label}.", study.key)]
        return [Alert(f"{name}: {table.swing}", study.key)] if table.swing and line != old.seen.line else []

    def _listen(self, known: list[Study]) -> None:
        for news in self.feed.news(known, self._stop):
            self._inbox.extend([self._weighed(item) for item in news if item != self.status or self._inbox])

    def _weighed(self, item: News) -> Table | Shared | Status:
        if not isinstance(item, Sighting):
            return item
        # Several moves may have come at once.
        old = self.tables.get(item.key)
        fresh = (line for line in item.line.ancestry() if old and line.ply > old.seen.line.ply)
        return Table(item, sharpness(item.line), next(filter(None, map(swing, fresh)), ""))
