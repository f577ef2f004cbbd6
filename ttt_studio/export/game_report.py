"""One annotated game, as a magazine prints it: the played moves bold, what-ifs where they branch, a few diagrams."""

from collections.abc import Iterator
from textwrap import indent

from ttt_studio import limits
from ttt_studio.analysis import KIND_WORDS, Judgement
from ttt_studio.errors import Remedy
from ttt_studio.export.coverage import Coverage
from ttt_studio.export.diagram import Part, Rows, board_svg, has_stones, mark_parts, window
from ttt_studio.export.markdown import Document, aside, is_short, plain, quotation
from ttt_studio.game import PASS, Line, cells_of
from ttt_studio.game.results import result_words
from ttt_studio.study import Node, Note
from ttt_studio.study.captions import facts, shown_marks
from ttt_studio.study.notes import ANALYSIS

_ERRORS_DRAWN = 3
"""How many of a game's worst moves get a diagram, if nobody marked or named them. In a brief report, one does."""
_MOVES_IN_THE_HEAD = 4
"""A reader follows this many moves from a diagram, and needs no other so soon."""
_GLYPHS_DRAWN = ("?", "??", "!!")
_DEEPEST_LIST = 4
"""Lists within lists grow too narrow to read. What lies deeper says where it branches."""


class GameReport:
    """All that goes under a game's title. `is_brief` is for a game among many."""

    def __init__(self, game: Coverage, document: Document, is_brief: bool = False) -> None:
        """Raises `LimitError` if the game has too many moves for a report."""
        nodes = sum(1 for _ in game.study)
        limits.check(nodes, limits.PAGE_NODES, "nodes in one game of a report", remedy=Remedy("part"))
        self._game = game
        self._study = game.study
        self._document = document
        self._is_brief = is_brief
        self._judgements: dict[Line, Judgement] = dict(game.review.moves)
        self._beginning = game.study.line(game.job.selection.at).shared_with(game.study.played)
        """The moves up to here only lead to the part that was asked for."""
        self._turns = self._turning_moves()
        self._diagrams = 0
        self._last_sentence = ""

    def write(self, byline: str | None = None) -> None:
        """`byline` stands in for the game's event, date, rules and opening."""
        game, document = self._game, self._document
        byline = plain(facts(game.whole) if byline is None else byline)
        outcome = f"**{plain(game.outcome)}**" if game.outcome else ""
        if byline:
            document.add(" · ".join(filter(None, [byline, outcome])), plain(game.summary))
        else:
            document.add(" · ".join(filter(None, [outcome, plain(game.summary)])))
        document.add(game.excerpt_caption)
        graph = game.evaluation_svg()
        if graph:
            name = "evaluation" if len(game.job.studies) == 1 else f"evaluation-{game.number}"
            document.add(document.picture(name, "Who was better, move by move", graph))
        document.add(*self._played_line())
        if self._diagrams > limits.REPORT_DIAGRAMS:
            remark = f"only the first {limits.REPORT_DIAGRAMS} of this game's {self._diagrams:,} diagrams are drawn"
            document.add(f"*{remark.capitalize()}.*")
            game.job.tell(remark)

    # The played line

    def _played_line(self) -> Iterator[str]:
        path = self._study.path(self._study.played)
        run: list[str] = []
        for parent, node in zip([None, *path], path, strict=False):
            is_last = node is path[-1]
            blocks = list(self._on_played_move(node))
            if parent:
                run.append(self._played_label(node))
                blocks += self._what_ifs(parent.children[1:])
            if is_last:
                blocks += self._what_ifs(node.children)
            words = self._new_sentence(node)
            if is_last and run and self._game.outcome and not self._game.is_excerpt and not words:
                words = f"{self._game.outcome}."
            if blocks or words or is_last:
                moves = f"**{', '.join(run)}**" if run else ""
                yield f"{moves} {plain(words)}".strip()
                run = []
            yield from blocks

    def _played_label(self, node: Node) -> str:
        judged = self._judgements[node.line]
        if judged.is_error and node.label == node.line.label and self._game.job.explains:
            return node.label + judged.glyph
        return node.label

    def _on_played_move(self, node: Node) -> Iterator[str]:
        if node.line in self._turns:
            yield from self._turn_diagram(node)
        elif _is_singled_out(node) or self._is_drawn_start_or_end(node.line):
            yield from self._diagram(node, [node.name])
        yield from (quotation(note) for note in node.comments if _is_a_persons(note))

    def _new_sentence(self, node: Node) -> str:
        """Nothing is said twice running."""
        sentence = self._sentence(node)
        if sentence in ("", self._last_sentence):
            return ""
        self._last_sentence = sentence
        return sentence

    def _sentence(self, node: Node) -> str:
        """The analysis's words on a played move, if they say more than that it was a fair one."""
        stored = " ".join(note.text for note in self._game.comments(node) if not _is_a_persons(note))
        if not node.line.ply:
            return stored
        if node.line.ply < self._beginning.ply:
            return ""
        judged = self._judgements[node.line]
        is_slight = judged.grade == "inaccuracy" and self._is_brief
        has_glyph = (judged.is_error or node.glyph) and not is_slight
        if not (has_glyph or node.name or node.line in self._turns):
            return ""
        return stored or (judged.text if self._game.job.explains else "")

    # What-ifs

    def _what_ifs(self, firsts: tuple[Node, ...]) -> list[str]:
        """An item of a list for each of these lines, and below each those that branch from it."""
        items = []
        pending = [(first, 0) for first in reversed(firsts)]
        while pending:
            first, depth = pending.pop()
            nodes = list(first.mainline())
            text = self._lead_in(first.line, depth) + "\n\n".join(self._what_if(nodes))
            margin = "  " * min(depth, _DEEPEST_LIST - 1)
            items.append(indent("- " + indent(text, "  ").removeprefix("  "), margin))
            branches = [branch for node in nodes for branch in node.children[1:]]
            pending += [(branch, depth + 1) for branch in reversed(branches)]
        return items

    def _lead_in(self, first: Line, depth: int) -> str:
        if not depth:
            return "What if "
        left_at = first.shared_with(self._study.played).ply
        before = [each.label for each in first.ancestry() if left_at < each.ply < first.ply]
        if depth < _DEEPEST_LIST:
            return f"Or, after {before[0]}: "
        return f"Or, after {', '.join(reversed(before))}: "

    def _what_if(self, nodes: list[Node]) -> Iterator[str]:
        """The paragraphs of one whole line. Short comments stand among its moves, which they would cut to pieces."""
        names = [node.name for node in nodes if node.name.strip()]
        run: list[str] = []
        for node in nodes:
            is_last = node is nodes[-1]
            run.append(_in_a_what_if(node))
            blocks = []
            if _marks_other_cells(node) or (is_last and names):
                blocks += self._diagram(node, names if is_last else [])
            blocks += (quotation(note) for note in node.comments if not is_short(note))
            if is_last:
                yield ", ".join(run) + self._ending(node.line)
            elif blocks:
                yield ", ".join(run)
                run = []
            yield from blocks

    def _ending(self, line: Line) -> str:
        words = result_words(line.result) if line.result else self._game.value(line)
        return f": {words}." if words else ""

    # Diagrams

    def _turning_moves(self) -> set[Line]:
        """The turning point, the move after which the loss is proven, and the worst moves that are near neither."""
        if not self._game.job.selection.values:
            return set()
        review = self._game.review
        turns = {review.turning_point} if review.turning_point else set()
        proven_from = self._proven_from()
        if proven_from and not (self._is_brief and _is_near(proven_from, turns)):
            turns.add(proven_from)

        errors = [(line, judged) for line, judged in review.errors() if judged.grade != "inaccuracy"]
        errors.sort(key=lambda error: error[1].points_lost, reverse=True)
        for line, _ in errors[: 1 if self._is_brief else _ERRORS_DRAWN]:
            if not _is_near(line, turns):
                turns.add(line)
        return {line for line in turns if line.ply >= self._beginning.ply}

    def _proven_from(self) -> Line | None:
        """The played move from which on the winner's win is proven."""
        played, verdict = self._study.played, self._game.job.findings.verdict
        winner = verdict(played).result
        if winner in (None, "draw"):
            return None
        first = played
        while first.parent and verdict(first.parent).result == winner:
            first = first.parent
        # On a board that was never searched, only the last two plies are known to be lost.
        is_known = self._game.is_evaluated or played.ply - first.ply > 2
        return first if first.ply and is_known else None

    def _is_drawn_start_or_end(self, line: Line) -> bool:
        if line == self._study.played:
            return not (self._is_brief and _is_near(line, self._turns))
        return line == self._beginning and bool(line.x or line.o)

    def _turn_diagram(self, node: Node) -> list[str]:
        """With what went wrong, and a letter on the better move."""
        line, judged = node.line, self._judgements[node.line]
        if not self._game.job.explains:
            return self._diagram(node, [node.name])
        remarks = [node.name]
        if judged.kind and judged.kind != "weak-move":
            remarks.append(f"{line.mover.upper()} {KIND_WORDS[judged.kind]}")
        better = judged.better[0] if judged.better and not shown_marks(node) else PASS
        if better == PASS:
            return self._diagram(node, remarks)
        remarks.append("A was better")
        return self._diagram(node, remarks, Part("label", (better,), "A"))

    def _diagram(self, node: Node, remarks: list[str], *extras: Part) -> list[str]:
        self._diagrams += 1
        if self._diagrams > limits.REPORT_DIAGRAMS:
            return [f"*{plain(node.name)}*"] if node.name.strip() else []
        line, played = node.line, self._study.played
        place = f"after {line.label}" if line.ply else f"the start, {line.to_move.upper()} to move"
        numbers_from = 1
        if not self._study.is_played(line):
            place = f"a what-if, {place}"
            numbers_from = line.shared_with(played).ply + 1
        marks = shown_marks(node)
        rows = self._window(line, [cell for part in (*mark_parts(marks), *extras) for cell in part.cells])
        svg = board_svg(line, marks, played=played, numbers_from=numbers_from, extras=extras, rows=rows)
        return self._document.diagram(svg, " · ".join([place, *filter(None, map(plain, remarks))]))

    def _window(self, line: Line, marked: list[int]) -> Rows | None:
        """On a large board, the part that the game uses, so that its diagrams are large and alike."""
        played = self._study.played
        if not has_stones(line.rules):
            return None
        return window(line.rules, [*cells_of(line.x | line.o | played.x | played.o), *marked])


def _is_near(line: Line, drawn: set[Line]) -> bool:
    return any(abs(line.ply - each.ply) <= _MOVES_IN_THE_HEAD for each in drawn)


def _in_a_what_if(node: Node) -> str:
    """A move with its own label, its name and its short comments."""
    label = node.note("label", (node.line.move,))
    words = [node.label]
    if label:
        words.append(f"“{plain(label.text)}”")
    if node.name.strip():
        words.append(f"*{plain(node.name)}*")
    return " ".join([*words, *(aside(note) for note in node.comments if is_short(note))])


def _marks_other_cells(node: Node) -> bool:
    """An opening library labels nearly every move on its own cell, which is no cause for a diagram."""
    return any(mark.kind != "label" or mark.cells != (node.line.move,) for mark in node.marks)


def _is_singled_out(node: Node) -> bool:
    glyph = node.note("glyph")
    if glyph and _is_a_persons(glyph) and glyph.text in _GLYPHS_DRAWN:
        return True
    return bool(node.marks or node.name)


def _is_a_persons(note: Note) -> bool:
    return note.author != ANALYSIS
