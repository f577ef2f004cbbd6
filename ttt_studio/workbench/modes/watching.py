"""Watching live games: the wall, alerts, and a cursor that follows the game only while it rests on the last move."""

from typing import TYPE_CHECKING

from ttt_studio.game import Line
from ttt_studio.study import Study
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.mode import Hint, Mode, Stage

if TYPE_CHECKING:
    from ttt_studio.live.feed import Feed
    from ttt_studio.live.watcher import Alert, WatchedGame

_POLL_SECONDS = 0.05
_ALERT_SECONDS = 6
_OVER_THE_WALL = ("quit", "help", "palette", "theme", "values", "open_study", "new_game", "settings", "overlay")
"""The actions that work over the wall. Any other first opens the chosen game."""


class Watching(Mode):
    def __init__(self, bench: Workbench, feed: "Feed") -> None:
        from ttt_studio.live.watcher import Watcher

        self._bench = bench
        self._session = bench.session
        self.watcher = Watcher(feed, list(self._session.file.games.values()), bench.analyst)
        self.alert: Alert | None = None
        """The latest, which the key bar shows for a while."""
        self.shows_wall = True
        self.wall_columns = 1
        self._chosen = ""
        bench.host.call_in(0, self._poll)

    @property
    def game(self) -> "WatchedGame | None":
        """The game in view, if the feed has it."""
        return self.watcher.games.get(self._session.study.key)

    @property
    def is_following(self) -> bool:
        return self._session.line == self._session.study.played

    @property
    def ranked(self) -> list[Study]:
        return self.watcher.ranked(self._session.file.games)

    @property
    def chosen(self) -> str:
        """The key of the wall's first game until the user picks one, which then stays picked as the order changes."""
        if self._chosen in self._session.file.games and self._chosen in self.watcher.games:
            return self._chosen
        return next((study.key for study in self.ranked), "")

    @property
    def stage(self) -> Stage | None:
        return "wall" if self.shows_wall else None

    @property
    def hints(self) -> tuple[Hint, ...]:
        if self.shows_wall:
            return ((("back", "forward", "previous_line", "next_line"), "choose"), (("keep_line",), "open"))
        return ((("go_live",), "live"), (("wall",), "wall"), (("share",), "publish"))

    def show(self, key: str) -> None:
        """Goes to the last move of this game."""
        self.shows_wall = False
        self._session.switch_to(key)
        self._session.place.go(self._session.study.played)

    def set_wall_columns(self, columns: int) -> None:
        self.wall_columns = columns

    def take_action(self, name: str) -> bool:
        if not self.shows_wall or not name or name in _OVER_THE_WALL:
            return False
        if not self.chosen:
            return True
        steps = {"back": -1, "forward": 1, "previous_line": -self.wall_columns, "next_line": self.wall_columns}
        if name in steps:
            keys = [study.key for study in self.ranked]
            index = keys.index(self.chosen) + steps[name]
            self._chosen = keys[max(0, min(index, len(keys) - 1))]
            return True
        if name in ("back_to_game", "wall"):
            self.shows_wall = False
            return True
        self.show(self.chosen)
        return name == "keep_line"

    def take_move(self, line: Line) -> bool:
        return self.shows_wall

    def settle(self) -> None:
        if self.game is not None and self.is_following and not self.shows_wall:
            self.watcher.mark_seen(self._session.study.key)

    def leave(self) -> None:
        self.watcher.close()

    def _poll(self) -> None:
        if self not in self._bench.modes:
            return
        if self.watcher.has_news:
            self._bench.host.deliver(self._take_news)
        self._bench.host.call_in(_POLL_SECONDS, self._poll)

    def _take_news(self) -> None:
        bench, session = self._bench, self._session
        # A draft keeps its move in view, and a quiz or a proof its position.
        may_move = bench.dialog is None and bench.place is session.place
        was_following, had_game = self.is_following, self.game is not None
        session.file.update_all(self.watcher.apply)
        session.catch_up()
        if may_move and not had_game and self.shows_wall and self.ranked:
            session.switch_to(self.ranked[0].key)
            was_following = True
        if may_move and was_following:
            session.place.go(session.study.played)
        alerts = [alert for alert in self.watcher.take_alerts() if bench.shows_values or not alert.is_evaluation]
        if alerts:
            self._raise(alerts[-1])

    def _raise(self, alert: "Alert") -> None:
        def expire() -> None:
            if self.alert is alert:
                self.alert = None

        self.alert = alert
        self._bench.host.call_in(_ALERT_SECONDS, lambda: self._bench.host.deliver(expire))
