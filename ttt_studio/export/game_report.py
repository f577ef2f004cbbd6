"""One annotated game, as a magazine prints it: runs of moves, what-ifs where they branch, and a few diagrams."""

from collections.abc import Iterator
from textwrap import indent

from ttt_studio import limits
from ttt_studio.analysis import Judgement
from ttt_studio.export.coverage import Coverage
from ttt_studio.export.diagram import Rows, board_svg, has_stones, window
from ttt_studio.export.markdown import Document, plain, quotation
from ttt_studio.game import Line, cells_of
from ttt_studio.game.results import result_words
from ttt_studio.study import Node, Note
from ttt_studio.study.captions import facts, shown_marks
from ttt_studio.study.notes import ANALYSIS

_TURNS_DRAWN = 3
"""How many of a game's worst moves get a diagram, if nobody marked or named them. Among other games, one does."""
_GLYPHS_DRAWN = ("?", "??", "!!")
_DEEPEST_LIST = 4
"""Lists within lists grow too narrow to read. What lies deeper says where it branches."""


class GameReport:
    def __init__(self, game: Coverage, document: Document) -> None:
        self._game = game
        self._study = game.study
        self._document = document
        self._is_alone = len(game.job.studies) == 1
        """Among other games it is told more briefly."""
        self._judgements: dict[Line, Judgement] = dict(game.review.moves)
        self._turns = self._turning_moves()
        self._diagrams = 0
        self._last_sentence = ""

    def write(self, suffix: str = "") -> None:
        """Add all that goes under the game's title. `suffix` tells its pictures from those of other games."""
        game, add = self._game, self._document.add
        outcome = f"**{plain(game.outcome)}**" if game.outcome else ""
        add(" · ".join(filter(None, [plain(facts(game.whole)), outcome])), game.excerpt_caption, plain(game.summary))
        graph = game.evaluation_svg()
        if graph:
            add(self._document.picture(f"evaluation{suffix}", "Who was better, move by move", graph))
        add(*self._played_line())
        left_out = self._diagrams - limits.REPORT_DIAGRAMS
        if left_out > 0:
            remark = f"only the first {limits.REPORT_DIAGRAMS} of this game's {self._diagrams:,} diagrams are drawn"
            add(f"*{remark.capitalize()}.*")
            game.job.tell(remark)

    # Moves

    def _played_line(self) -> Iterator[str]:
        path = self._study.path(self._study.played)
        run: list[str] = []
        for parent, node in zip([None, *path], path, strict=False):
            is_last = node is path[-1]
            blocks = list(self._on_played_move(node, is_last))
            if parent:
                run.append(self._played_label(node))
                blocks += self._what_ifs(parent.children[1:])
            if is_last:
                blocks += self._what_ifs(node.children)
            if run and (blocks or is_last):
                yield _moves(run)
                run = []
            yield from blocks

    def _played_label(self, node: Node) -> str:
        judged = self._judgements[node.line]
        if judged.is_error and node.label == node.line.label and self._game.job.explains:
            return node.label + judged.glyph
        return node.label

    def _on_played_move(self, node: Node, is_last: bool) -> Iterator[str]:
        line = node.line
        glyph = node.note("glyph")
        is_marked = bool(node.marks or node.name) or bool(
            glyph and _is_a_persons(glyph) and glyph.text in _GLYPHS_DRAWN
        )
        is_set_up = not line.ply and bool(line.x or line.o)
        if is_marked or is_set_up or is_last or line in self._turns:
            yield from self._diagram(node, node.name, numbers_from=1)
        yield from map(quotation, filter(_is_a_persons, node.comments))

        sentence = self._sentence(node)
        if sentence and sentence != self._last_sentence:
            yield plain(sentence)
            self._last_sentence = sentence

    def _sentence(self, node: Node) -> str:
        """The analysis's words on a played move, if they say more than that it was a fair one."""
        stored = " ".join(note.text for note in self._game.comments(node) if not _is_a_persons(note))
        if not node.line.ply:
            return stored
        judged = self._judgements[node.line]
        is_slight = judged.grade == "inaccuracy" and not self._is_alone
        has_glyph = (judged.is_error or node.glyph) and not is_slight
        if not (has_glyph or node.name or node.line in self._turns):
            return ""
        return stored or (judged.text if self._game.job.explains else "")

    def _what_ifs(self, firsts: tuple[Node, ...]) -> list[str]:
        """An item of a list for each of these lines, and below each those that branch from it."""
        items = []
        pending = [(first, 0) for first in reversed(firsts)]
        while pending:
            first, depth = pending.pop()
            nodes = list(first.mainline())
            margin = "  " * min(depth, _DEEPEST_LIST - 1)
            text = "\n\n".join(self._what_if(nodes, depth))
            items.append(indent("- " + indent(text, "  ").removeprefix("  "), margin))
            branches = [branch for node in nodes for branch in node.children[1:]]
            pending += [(branch, depth + 1) for branch in reversed(branches)]
        return items

    def _what_if(self, nodes: list[Node], depth: int) -> Iterator[str]:
        """The paragraphs of one whole line."""
        first, last = nodes[0].line, nodes[-1].line
        left_at = first.shared_with(self._study.played).ply
        opening = "What if "
        if depth:
            lead_in = [each.label for each in first.ancestry() if left_at < each.ply < first.ply]
            opening = f"Or, after {', '.join(reversed(lead_in if depth >= _DEEPEST_LIST else lead_in[:1]))}: "
        names = [node.name for node in nodes if node.name.strip()]

        run: list[str] = []
        for node in nodes:
            run.append(node.label)
            is_last = node is nodes[-1]
            blocks = []
            if node.marks or (is_last and names):
                blocks += self._diagram(node, " / ".join(names) if is_last else "", numbers_from=left_at + 1)
            blocks += map(quotation, filter(_is_a_persons, node.comments))
            # The analysis's few words stand in the run, which they would otherwise cut to pieces.
            asides = [plain(note.text) for note in node.comments if not _is_a_persons(note)]
            if blocks or asides or is_last:
                name = f" *{plain(node.name)}*" if node.name.strip() else ""
                ending = self._ending(last) if is_last else ""
                text = opening + _moves(run) + name + ending
                if asides and not blocks and not is_last:
                    opening = f"{text} ({' '.join(asides)}) "
                else:
                    yield " ".join([text, *asides])
                    opening = ""
                run = []
            elif node.name.strip():
                opening += f"{_moves(run)} *{plain(node.name)}* "
                run = []
            yield from blocks

    def _ending(self, line: Line) -> str:
        words = result_words(line.result) if line.result else self._game.value(line)
        return f": {words}." if words else ""

    # Diagrams

    def _turning_moves(self) -> set[Line]:
        """The turning point, the other worst moves, and the move after which the loss is proven."""
        if not self._game.job.selection.values:
            return set()
        review = self._game.review
        errors = [(line, judged) for line, judged in review.errors() if judged.grade != "inaccuracy"]
        errors.sort(key=lambda error: (error[0] is review.turning_point, error[1].points_lost), reverse=True)
        most = _TURNS_DRAWN if self._is_alone else 1
        turns = {line for line, _ in errors[:most]}
        if review.turning_point:
            turns.add(review.turning_point)

        verdict = self._game.job.findings.verdict
        winner = verdict(self._study.played).result
        lost_from = None
        for line in self._study.played.ancestry():
            if winner in (None, "draw") or verdict(line).result != winner:
                break
            lost_from = line
        # On a board that was never searched, only the last two plies are known to be lost.
        if lost_from and lost_from.ply and (self._game.is_evaluated or self._study.played.ply - lost_from.ply > 2):
            turns.add(lost_from)
        return turns

    def _diagram(self, node: Node, name: str, numbers_from: int) -> list[str]:
        line = node.line
        self._diagrams += 1
        if self._diagrams > limits.REPORT_DIAGRAMS:
            return [f"*{plain(name)}*"] if name.strip() else []
        caption = f"after {line.label}" if line.ply else f"the start, {line.to_move.upper()} to move"
        if not self._study.is_played(line):
            caption = f"a what-if, {caption}"
        if name.strip():
            caption += f" · {plain(name)}"
        svg = board_svg(
            line, shown_marks(node), played=self._study.played, numbers_from=numbers_from, rows=self._window(node)
        )
        return self._document.diagram(svg, caption)

    def _window(self, node: Node) -> Rows | None:
        """On a large board, the part that the game uses, so that its diagrams are large and alike."""
        line, played = node.line, self._study.played
        if not has_stones(line.rules):
            return None
        marked = [cell for mark in shown_marks(node) for cell in mark.cells]
        return window(line.rules, [*cells_of(line.x | line.o | played.x | played.o), *marked])


def _moves(labels: list[str]) -> str:
    return f"**{', '.join(labels)}**"


def _is_a_persons(note: Note) -> bool:
    return note.author != ANALYSIS
