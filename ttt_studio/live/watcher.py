"""Watching live games: bringing a feed's news into the commentator's studies, and saying where to look."""

from collections import deque
from dataclasses import dataclass
from threading import Event, Thread
from typing import NamedTuple

from ttt_studio.analysis import Analyst
from ttt_studio.errors import StudioError
from ttt_studio.game import Line, Result
from ttt_studio.game.results import parse_result
from ttt_studio.live.assessment import Assessment, assess, latest_error
from ttt_studio.live.feed import (
    Feed,
    FeedStatus,
    FeedUpdate,
    FreshStart,
    GameUpdate,
    NoteUpdate,
    with_game_update,
    with_note_update,
)
from ttt_studio.live.glances import Glance, GlanceQueue
from ttt_studio.live.server_feed import ServerFeed
from ttt_studio.study import Study
from ttt_studio.study.captions import pairing
from ttt_studio.study.collection import Games

_PAUSE_SECONDS = 0.15
"""Between two games' searches, which leaves the analyst mostly to the cursor."""
_MOST_MOVES_JUDGED = 4
"""Of those that came at once."""


class Alert(NamedTuple):
    text: str
    key: str = ""
    """The game that it is about, if any."""
    is_evaluation: bool = False
    """It gives a value away."""


@dataclass
class WatchedGame:
    """One live game, as the wall shows it."""

    line: Line
    name: str
    assessment: Assessment
    judged_ply: int
    """The moves up to here have had their alert, or came before the watching began."""
    seen_ply: int = 0
    """How far the commentator has watched it."""
    announced_error: Line | None = None
    announced_winner: Result | None = None

    @property
    def unseen(self) -> int:
        """How many moves were played since the commentator was last at this game's tip."""
        return self.line.ply - self.seen_ply


class Watcher:
    """The feed is read on a thread of its own. All else happens on the thread that the analyst delivers to."""

    def __init__(self, feed: Feed, known: list[Study], analyst: Analyst) -> None:
        """`known` are the games that were saved from earlier runs."""
        self.name = feed.name
        self.games: dict[str, WatchedGame] = {}
        self.status: FeedStatus | None = None
        self._feed = feed
        self._analyst = analyst
        self._glances = GlanceQueue(analyst, self._after_glance, _PAUSE_SECONDS)
        self._inbox: deque[tuple[FeedUpdate, Assessment | None]] = deque()
        self._alerts: list[Alert] = []
        self._stop = Event()
        Thread(target=self._listen, args=(known,), daemon=True).start()

    def close(self) -> None:
        self._stop.set()

    @property
    def has_news(self) -> bool:
        """Whether `apply` or `take_alerts` has anything to do."""
        return bool(self._inbox or self._alerts) or self._glances.is_due

    def apply(self, games: Games) -> Games:
        """Returns the games with all the news so far, and starts the next search."""
        changed: Games = {}
        for _ in range(len(self._inbox)):
            update, assessment = self._inbox.popleft()
            if isinstance(update, FeedStatus):
                self._set_status(update)
            elif isinstance(update, FreshStart):
                self.games = {key: game for key, game in self.games.items() if key in update.keys}
            else:
                study = self._updated(changed.get(update.key) or games.get(update.key), update, assessment)
                if study is not None and study is not games.get(update.key):
                    changed[update.key] = study
        self._glances.work()
        return games | changed if changed else games

    def take_alerts(self) -> list[Alert]:
        """Returns those since the last call, the latest last."""
        alerts, self._alerts = self._alerts, []
        return alerts

    def ranked(self, games: Games) -> list[Study]:
        """Returns the feed's games, the sharpest first and the finished ones last."""
        studies = [games[key] for key in self.games if key in games]
        playing = [study for study in studies if study.result is None]
        playing.sort(key=lambda study: self.games[study.key].assessment.sharpness, reverse=True)
        return playing + [study for study in studies if study.result is not None]

    def mark_seen(self, key: str) -> None:
        """Notes that the commentator is at this game's tip."""
        if key in self.games:
            self.games[key].seen_ply = self.games[key].line.ply

    def check_can_publish(self, key: str) -> None:
        """Raises `StudioError` if notes on this game cannot be published."""
        self._server().check_can_publish(key)

    def publish(self, key: str, line: Line, text: str) -> str:
        """Waits for the server, and returns the name that it published under. Raises `StudioError` if it did not."""
        return self._server().publish(key, line, text)

    def _server(self) -> ServerFeed:
        if not isinstance(self._feed, ServerFeed):
            raise StudioError("only notes on a server's games can be published")
        return self._feed

    def _listen(self, known: list[Study]) -> None:
        try:
            self._read_feed(known)
        except Exception as error:  # Or the wall would go on saying that it is live.
            self._inbox.append((FeedStatus(False, (f"no longer following {self.name}: {error}",)), None))

    def _read_feed(self, known: list[Study]) -> None:
        """Games are assessed here, since the first look at a small board builds its table."""
        status = None
        for updates in self._feed.updates(known, self._stop):
            news: list[tuple[FeedUpdate, Assessment | None]] = []
            for update in updates:
                if isinstance(update, GameUpdate):
                    is_over = parse_result(update.details.get("result", "")) is not None
                    news.append((update, assess(update.line, self._analyst.findings, is_over)))
                elif update != status:
                    news.append((update, None))
                if isinstance(update, FeedStatus):
                    status = update
            self._inbox.extend(news)

    def _set_status(self, status: FeedStatus) -> None:
        told = self.status.problems if self.status else ()
        self._alerts += [Alert(problem) for problem in status.problems if problem not in told]
        self.status = status

    def _updated(
        self, study: Study | None, update: GameUpdate | NoteUpdate, assessment: Assessment | None
    ) -> Study | None:
        try:
            if isinstance(update, NoteUpdate):
                return with_note_update(study, update) if study else None
            study = with_game_update(study, update)
        except StudioError as error:
            self._alerts.append(Alert(f"{self.name}: {error}"))
            return None
        if assessment is not None:
            self._follow(study, assessment)
        return study

    def _follow(self, study: Study, assessment: Assessment) -> None:
        line, key = study.played, study.key
        game = self.games.get(key)
        if game is None:
            game = self.games[key] = WatchedGame(line, pairing(study), assessment, judged_ply=line.ply)
        is_corrected = not line.starts_with(game.line)
        kept = line.shared_with(game.line).ply
        game.line, game.name, game.assessment = line, pairing(study), assessment
        game.seen_ply = min(game.seen_ply, kept)
        if is_corrected:
            game.judged_ply, game.announced_winner = line.ply, None
            self._alerts.append(Alert(f"{game.name}: corrected, and now at {line.label}.", key))
        self._alert_to_error(key, game)
        if study.result is None and self._analyst.searches(line):
            self._glances.add_latest(Glance(key, line))

    def _after_glance(self, glance: Glance) -> None:
        """Nothing is said of a line that has been corrected or finished meanwhile."""
        key, line = glance
        game = self.games.get(key)
        if game is None or game.line.result or not game.line.starts_with(line):
            return
        findings = self._analyst.findings
        if line == game.line:
            game.assessment = assess(line, findings)
        self._alert_to_error(key, game)
        verdict = findings.verdict(line)
        is_new_win = verdict.result in ("x", "o") and verdict.result != game.announced_winner
        if is_new_win and line != game.announced_error:  # The error's own alert says more.
            self._alerts.append(Alert(f"{game.name}: After {line.label}, {verdict}.", key, is_evaluation=True))
        # A loss is harder to prove than a win, so only the winner's own turn says that the win may be gone.
        if verdict.result or game.announced_winner == line.to_move:
            game.announced_winner = verdict.result

    def _alert_to_error(self, key: str, game: WatchedGame) -> None:
        findings = self._analyst.findings
        error = latest_error(game.line, max(game.judged_ply, game.line.ply - _MOST_MOVES_JUDGED), findings)
        if error is not None:
            self._alerts.append(Alert(f"{game.name}: {findings.judge(error).text}", key, is_evaluation=True))
            game.judged_ply, game.announced_error = error.ply, error
        if not self._analyst.searches(game.line):
            game.judged_ply = game.line.ply
