"""What the board shows: stones, people's marks, tactics, values, candidates and their lines."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ttt_studio.analysis import Analysis, Candidate, tactics
from ttt_studio.analysis.verdicts import Value, percent
from ttt_studio.game import PASS, Line, Side, cells_of, other
from ttt_studio.study import Note
from ttt_studio.study.captions import MARK_SIGNS, shown_marks
from ttt_studio.workbench.actions.notes import cycle_mark, draw_arrows
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.place import Grid, Place
from ttt_studio.workbench.playing import DIGIT_CELLS, play_cell
from ttt_studio.workbench.pointing import GHOSTS_SHOWN, LETTERS, leading_candidates, point_at, pointed_candidate
from ttt_studio.workbench.preferences import is_large
from ttt_studio.workbench.spans import VALUE_TONES, Do
from ttt_studio.workbench.views.scene import Caption, Ghost, Scene

_ARROWHEADS = {
    (-1, -1): "↖",
    (-1, 0): "↑",
    (-1, 1): "↗",
    (0, -1): "←",
    (0, 1): "→",
    (1, -1): "↙",
    (1, 0): "↓",
    (1, 1): "↘",
}
_SHAFTS = {(0, 1): "─", (1, 0): "│", (1, 1): "╲", (1, -1): "╱"}
_WIN, _BLOCK = Caption(("win", "★"), "good bold"), Caption(("block", "!"), "mark")
_URGENT = (_WIN, _BLOCK)
"""The tactics that show in place of a candidate's letter."""
_VALUE_SIGNS: dict[Value, str] = {"win": "+", "draw": "=", "loss": "-"}
_MOST_MARKED_ALIKE = 12


class BoardView(NamedTuple):
    scene: Scene
    is_what_if: bool
    caption: str
    """The candidates' scores, for a board whose cells are too small to hold them."""
    candidates: tuple[int, ...]
    """The cells whose lines show when they are pointed at."""
    play: Do
    """This and the next two are given a cell, and the last a list of cells."""
    point: Do
    mark: Do
    draw_arrow: Do


def board_view(bench: Workbench) -> BoardView:
    place = bench.place
    line = place.line
    scene = Scene.of(line, place.grid, bench.settings.marks)
    scene.set_what_ifs(line, bench.session.study.played)
    scene.marks = dict(_marks(shown_marks(place.node), place.grid))
    _add_hints(bench, scene)

    proof_start = next((mode.numbers_from for mode in bench.modes if mode.numbers_from is not None), None)
    leading: list[Candidate] = []
    if proof_start is not None:
        _add_proof(place, scene, proof_start)
    else:
        if bench.view.numbers:
            scene.number_moves(line)
        leading = _add_analysis(bench, scene)

    caption = "  ".join(f"{letter} {_short_value(each)}" for letter, each in zip(LETTERS[:3], leading, strict=False))
    return BoardView(
        scene,
        not place.is_in_game,
        caption,
        tuple(each.move for each in leading),
        Do(play_cell, bench),
        Do(point_at, bench),
        Do(cycle_mark, bench),
        Do(draw_arrows, bench),
    )


def _add_proof(place: Place, scene: Scene, start: int) -> None:
    """A named move only stands for "any other move", so it gets no hint, and no ghost stone."""
    line = place.line
    scene.number_moves(line, start)
    for child in place.node.children:
        if child.name:
            del scene.hints[child.line.move]
    if is_large(line.rules):
        rest = [PASS if place.study[each].name else each.move for each in place.route[line.ply + 1 :]]
        scene.ghosts = _ghosts(line, rest, first=line.ply - start + 1)


def _add_hints(bench: Workbench, scene: Scene) -> None:
    place = bench.place
    for child in place.node.children:
        if child is place.node.children[0] and place.study.is_played(child.line):
            scene.hints[child.line.move] = Caption(("•",), "faint")
        else:
            scene.hints[child.line.move] = Caption(("▫",), "what-if")
    if scene.rules.size <= DIGIT_CELLS and not place.line.result:
        cells = (cell for row in place.grid for cell in row)
        scene.keys = {cell: str(digit) for digit, cell in enumerate(cells, 1)}


def _add_analysis(bench: Workbench, scene: Scene) -> list[Candidate]:
    """Returns the candidates that were given letters."""
    line, analysis = bench.place.line, bench.analysis
    if bench.shows_values:
        scene.tactics = _tactics(line)
    if analysis is None:
        return []
    pointed = pointed_candidate(bench)
    if pointed is not None:
        scene.ghosts = _ghosts(line, pointed.moves)
        scene.numbers = {}  # Two runs of numbers would be taken for one.
    if analysis.is_exact:
        scene.values = {move: _exact_value(analysis, move) for move in analysis.moves}
        return []
    leading = leading_candidates(bench)
    if pointed is None:
        letters = _lettered(leading, analysis.survivors)
        scene.values = _proven_values(analysis) | letters
        scene.tactics = {cell: each for cell, each in scene.tactics.items() if cell not in letters or each in _URGENT}
    else:
        scene.tactics, scene.hints = {}, {}
    return leading


def _exact_value(analysis: Analysis, move: int) -> Caption:
    verdict, side = analysis.moves[move], analysis.line.to_move
    value = verdict.value(side)
    short = f"{value[0].upper()}{verdict.plies}" if verdict.plies else "="
    return Caption((verdict.as_move_by(side), short), VALUE_TONES[value])


def _proven_values(analysis: Analysis) -> dict[int, Caption]:
    """A value that many moves share is not marked, since it would bury the few moves that matter."""
    captions = {move: Caption(("✓",), "good bold") for move in analysis.survivors}
    for value, sign in _VALUE_SIGNS.items():
        moves = analysis.worth(value)
        if len(moves) <= _MOST_MARKED_ALIKE:
            captions |= {move: Caption((sign,), VALUE_TONES[value]) for move in moves}
    return captions


def _lettered(leading: list[Candidate], survivors: list[int]) -> dict[int, Caption]:
    return {each.move: _candidate(letter, each, survivors) for letter, each in zip(LETTERS, leading, strict=False)}


def _candidate(letter: str, candidate: Candidate, survivors: list[int]) -> Caption:
    side = candidate.line.mover
    value = candidate.verdict.value(side)
    if value in _VALUE_SIGNS:
        return Caption((letter + _VALUE_SIGNS[value],), "candidate")
    if candidate.move in survivors:
        return Caption((f"{letter}✓",), "candidate")
    if candidate.score is None:
        return Caption((letter,), "candidate")
    points = percent(candidate.score.of(side)).removesuffix("%")
    return Caption((f"{letter} ≈{points}", f"{letter}{points:>2}", letter), "candidate")


def _short_value(candidate: Candidate) -> str:
    return candidate.value_text.replace("≈ ", "≈")


def _ghosts(line: Line, moves: Sequence[int], first: int = 1) -> dict[int, Ghost]:
    ghosts, side = {}, line.to_move
    for number, move in enumerate(moves[:GHOSTS_SHOWN], first):
        if move != PASS:
            ghosts[move] = Ghost(side, number)
        side = other(side)
    return ghosts


@lru_cache(maxsize=512)
def _tactics(line: Line) -> dict[int, Caption]:
    side, opponent = line.to_move, line.mover
    wins, threats = tactics.winning_cells(line, side), tactics.winning_cells(line, opponent)
    ours = 0 if wins else tactics.fork_cells(line, side)
    theirs = 0 if threats else tactics.fork_cells(line, opponent)
    shunning: Side = side if line.rules.misere else "x"
    least_urgent_first = (
        (theirs, Caption((f"{opponent.upper()} fork", "f"), opponent)),
        (ours, Caption((f"{side.upper()} fork", "F"), side)),
        (ours & theirs, Caption(("forks", "F"), "bold")),
        (threats, _BLOCK),
        (tactics.losing_cells(line, shunning), Caption(("poison" if line.rules.misere else "foul", "⊘"), "bad")),
        (wins, _WIN),
    )
    return {cell: caption for cells, caption in least_urgent_first for cell in cells_of(cells)}


def _marks(marks: list[Note], grid: Grid) -> Iterator[tuple[int, Caption]]:
    """Arrows come first, so that a mark on a cell that one crosses is still seen."""
    for mark in marks:
        if len(mark.cells) == 2:
            yield from _link(mark, grid)
    for mark in reversed(marks):
        if len(mark.cells) == 1:
            sign = MARK_SIGNS.get(mark.kind, mark.text)
            yield mark.cells[0], Caption((sign, sign[:4], sign[:3], sign[:2], sign[:1]), "mark")


def _link(mark: Note, grid: Grid) -> Iterator[tuple[int, Caption]]:
    """An arrow or a line, through the cells between its ends where those are in a row."""
    spots = {cell: (y, x) for y, row in enumerate(grid) for x, cell in enumerate(row)}
    tail, head = mark.cells
    (top, left), (bottom, right) = spots[tail], spots[head]
    down, across = _sign(bottom - top), _sign(right - left)
    length = max(abs(bottom - top), abs(right - left))
    if length and (top + down * length, left + across * length) == (bottom, right):
        shaft = _SHAFTS.get((down, across)) or _SHAFTS[-down, -across]
        for step in range(1, length):
            yield grid[top + down * step][left + across * step], Caption((shaft,), "mark")
    yield tail, Caption(("◦",), "mark")
    yield head, Caption((_ARROWHEADS.get((down, across), "◦") if mark.kind == "arrow" else "◦",), "mark")


def _sign(number: int) -> int:
    return max(-1, min(number, 1))
