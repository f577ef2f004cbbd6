"""What the wall of live games shows, and the small board that keeps the live game in view."""

from typing import NamedTuple

from ttt_studio.analysis import Score
from ttt_studio.game import Line
from ttt_studio.game.results import result_words
from ttt_studio.study import Study
from ttt_studio.study.captions import pairing
from ttt_studio.text import counted
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.modes.watching import Watching
from ttt_studio.workbench.spans import Do, Span, Spans

_SHARPNESS_BARS = 3


class LiveView(NamedTuple):
    line: Line
    words: tuple[Span, Span, Span]
    """How the game stands, how many moves are unseen, and the way back."""
    go_live: Do
    signs: dict[str, str]


class Tile(NamedTuple):
    name: str
    line: Line
    standing: Spans
    show: Do


class WallView(NamedTuple):
    tiles: list[Tile]
    chosen: int
    problems: tuple[str, ...]
    source: str
    set_columns: Do
    """Is told how many boards fit side by side, which ↑ and ↓ step over."""
    signs: dict[str, str]


def live_view(bench: Workbench) -> LiveView | None:
    watching, study = bench.mode(Watching), bench.session.study
    if watching is None or watching.game is None or watching.is_following or bench.hides_future:
        return None
    unseen = watching.game.unseen
    words = (
        Span(_standing(study)),
        Span(counted(unseen, "unseen move"), "mark" if unseen else "faint"),
        Span(f"press {bench.keymap.shown('go_live')} to return", "faint"),
    )
    return LiveView(study.played, words, Do(watching.show, study.key), bench.settings.marks)


def wall_view(bench: Workbench) -> WallView | None:
    watching = bench.mode(Watching)
    if watching is None:
        return None
    studies, status = watching.ranked, watching.watcher.status
    tiles = [_tile(bench, watching, study) for study in studies]
    chosen = [study.key for study in studies].index(watching.chosen) if studies else 0
    problems = status.problems if status else ()
    return WallView(tiles, chosen, problems, watching.watcher.name, Do(watching.set_wall_columns), bench.settings.marks)


def _tile(bench: Workbench, watching: Watching, study: Study) -> Tile:
    standing = [Span(_standing(study), "faint")]
    if bench.shows_values and not study.result:
        assessment = watching.watcher.games[study.key].assessment
        if assessment.score is not None:
            standing = [Span(f"{study.played.label} · ", "faint"), _prospects(assessment.score)]
        standing.append(Span(" " + "▮" * round(_SHARPNESS_BARS * assessment.sharpness), "bad"))
    return Tile(pairing(study), study.played, standing, Do(watching.show, study.key))


def _prospects(score: Score) -> Span:
    """Worded so that a game that goes on is never taken for one that has ended."""
    if not score.is_proven:
        return Span(str(score), "estimate")
    if score.points == 0.5:
        return Span("level")
    side = "x" if score.of("x") > 0.5 else "o"
    return Span(f"{side.upper()} winning", side)


def _standing(study: Study) -> str:
    state = result_words(study.result) if study.result else f"{study.played.to_move.upper()} to move"
    return f"{study.played.label} · {state}"
