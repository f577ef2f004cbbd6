"""The branch graph in DOT, styled to go on a slide as it comes."""

from collections import Counter
from functools import reduce
from operator import or_

from ttt_studio.analysis import Findings
from ttt_studio.export import palette
from ttt_studio.export.branches import Branches, Place, Step
from ttt_studio.export.cards import card, text, visible_cells
from ttt_studio.game import bits_of
from ttt_studio.study.captions import rules_caption, title
from ttt_studio.study.notes import ANALYSIS
from ttt_studio.text import counted

_FONT = "Helvetica"
_LARGEST_UNFOLDED_BOARD = 16
_LONGEST_RUN = 12


class Drawing:
    """The boards and arrows to draw. On large boards an arrow may stand for a run of moves."""

    def __init__(self, branches: Branches, findings: Findings) -> None:
        self._branches = branches
        self._findings = findings
        self._is_large = branches.study.rules.size > _LARGEST_UNFOLDED_BOARD
        self.runs = _runs(branches, fold=self._is_large)
        self.places = list(dict.fromkeys([branches.places[0], *(run[-1].target for _, run in self.runs)]))

    def dot(self) -> str:
        import networkx

        study = self._branches.study
        grid = visible_cells(study.rules, reduce(or_, map(_cells_used, self.places)))
        numbers = {
            run[-1].target: {step.target.line.move: step.target.line.ply for step in run}
            for _, run in self.runs
            if len(run) > 1
        }
        graph: networkx.DiGraph[str] = networkx.DiGraph(
            name="ttt_studio",
            graph=_page(self._branches, self.runs),
            node={"shape": "plain", "fontname": _FONT},
            edge={"fontname": _FONT, "color": palette.FAINT, "arrowsize": 0.7},
        )
        for place in self.places:
            label = card(
                study,
                place,
                self._findings.verdict(place.line),
                grid,
                numbers.get(place, {}),
                self._is_large or place is self.places[0],
            )
            graph.add_node(place.id, label=label, **({"group": "played"} if place.played else {}))
        most_games = max((run[0].games for _, run in self.runs), default=0)
        for source, run in self.runs:
            bold = {"color": palette.INK, "penwidth": 2.6, "weight": 8} if run[0].played else {}
            if most_games:
                bold = {"penwidth": round(0.6 + 7 * run[0].games / most_games, 2), "arrowhead": "none"}
            graph.add_edge(source.id, run[-1].target.id, label=_moves(source, run), **bold)
        return str(networkx.nx_agraph.to_agraph(graph).to_string())


def _runs(branches: Branches, fold: bool) -> list[tuple[Place, list[Step]]]:
    """The edges to draw. A run passes over places that have one way in, one way out and nothing to show."""
    ways_in = Counter(target for place in branches.places for target in place.steps)

    def way_on(source: Place, run: list[Step]) -> Step | None:
        arrival, place = run[-1], run[-1].target
        if not fold or len(run) == _LONGEST_RUN or ways_in[place] > 1 or len(place.steps) != 1:
            return None
        (onward,) = place.steps.values()
        if arrival.turned or onward.turned or _has_words(place, is_after_fork=len(run) == 1 < len(source.steps)):
            return None
        is_alike = (onward.played, onward.games) == (arrival.played, arrival.games)
        return onward if is_alike and ways_in[onward.target] == 1 else None

    runs, passed_over = [], set()
    for place in branches.places:
        for step in () if place in passed_over else place.steps.values():
            run = [step]
            while onward := way_on(place, run):
                passed_over.add(run[-1].target)
                run.append(onward)
            runs.append((place, run))
    return runs


def _has_words(place: Place, is_after_fork: bool) -> bool:
    """A review comments on nearly every move, so its words earn a board only where it names one, or lines part."""
    notes = (note for node, _ in place.nodes for note in node.notes)
    return any(is_after_fork or note.author != ANALYSIS or note.kind == "name" for note in notes)


def _cells_used(place: Place) -> int:
    marked = (symmetry.cell(cell) for node, symmetry in place.nodes for mark in node.marks for cell in mark.cells)
    return place.line.x | place.line.o | bits_of(marked)


def _moves(source: Place, run: list[Step]) -> str:
    names = source.line.rules.names
    steps = [
        ", ".join(names[move] + " ".join(glyphs) for move, glyphs in step.moves.items()) + " ↻" * step.turned
        for step in run
    ]
    if len(run) > 1:
        steps = [f"{ply}.{step}" for ply, step in enumerate(steps, source.line.ply + 1)]
    played, games = run[0].played, run[0].games
    label = text(" ".join(steps), 11, palette.INK if played else palette.FAINT, 14, bold=played)
    label += f"<br/>{text(counted(games, 'game'), 9, palette.INK)}" if games else ""
    return f'<<table border="0" cellspacing="0" cellpadding="3"><tr><td>{label}</td></tr></table>>'


def _page(branches: Branches, runs: list[tuple[Place, list[Step]]]) -> dict[str, object]:
    study = branches.study
    legend = [rules_caption(study)]
    if any(run[0].played for _, run in runs):
        legend.append("bold: the played line")
    if any(run[0].turned for _, run in runs):
        legend.append("↻: shown turned or flipped")
    heading = [text(title(study), 18, width=70, bold=True)] if title(study) else []
    heading.append(text(" · ".join(legend), 11, palette.FAINT, 120))
    # The longer side of the graph lies across the page.
    widths = Counter(run[-1].target.depth for _, run in runs)
    return {
        "rankdir": "TB" if max(widths.values(), default=0) > len(widths) + 2 else "LR",
        "label": f"<{'<br/>'.join(heading)}<br/> >",
        "labelloc": "t",
        "fontname": _FONT,
        "bgcolor": palette.PAPER,
        "pad": 0.3,
        "nodesep": 0.2,
        "ranksep": 0.15,
    }
