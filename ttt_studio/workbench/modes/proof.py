"""Walking a proof. It is shown as a study of its own, and any part of it can be kept as what-ifs."""

from collections.abc import Iterator

from ttt_studio.analysis import Strategy
from ttt_studio.game import Line, Position
from ttt_studio.study import Study
from ttt_studio.text import counted
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.mode import Effect, Hint, Mode
from ttt_studio.workbench.place import Place
from ttt_studio.workbench.spans import Do, Paragraph, Span, prose


class ProofWalk(Mode):
    allows = Effect.REVEALS
    activity = "walking a proof"

    def __init__(self, bench: Workbench, strategy: Strategy) -> None:
        self._bench = bench
        self._strategy = strategy
        self._game = bench.session.place
        self._shown = Place(strategy.study(), strategy.start, self._game.grid)
        self.start = strategy.start
        self._shown.cursor = self._shown.cursor.onward(self._shown.graph).to_ply(self.start.ply)  # Along its main line.
        self.numbers_from = strategy.start.ply

    @property
    def place(self) -> Place:
        return self._shown

    @property
    def banner(self) -> Span:
        strategy = self._strategy
        if strategy.verdict.result == strategy.side:
            return Span(f" ∎ PROOF: {strategy.verdict} ", "good cursor")
        return Span(f" ∎ How {strategy.side.upper()} holds the draw ", "good cursor")

    @property
    def hints(self) -> tuple[Hint, ...]:
        return (
            (("previous_line", "next_line"), "defence"),
            (("keep_line",), "keep line"),
            (("keep_all",), "keep all from here"),
            (("back_to_game",), "close"),
        )

    def notes(self) -> list[Paragraph]:
        line, strategy = self._shown.line, self._strategy
        side = Span(line.to_move.upper(), line.to_move)
        tries_by_answer: dict[str, list[Span]] = {}
        for branch in strategy.branches(line):
            after = line.play(branch.move)
            move = Span(branch.label(line.rules), "bold", Do(self.take_move, after))
            if line.to_move == strategy.side:
                return [prose(side, Span(" plays "), move, Span("."))]
            replies = strategy.branches(after)
            answer = f", and {line.mover.upper()} answers {replies[0].label(line.rules)}." if replies else "."
            tries_by_answer.setdefault(answer, []).append(move)
        return [
            prose(side, Span(" can try "), *_alternatives(tries), Span(answer))
            for answer, tries in tries_by_answer.items()
        ]

    def take_action(self, name: str) -> bool:
        shown = self._shown
        if name in ("why", "back_to_game"):
            self._bench.end(ProofWalk)
        elif name == "start":
            shown.go_to_ply(self.start.ply)
        elif name == "best_move":
            shown.cursor = shown.cursor.onward(shown.graph)
        elif name == "keep_line":
            self._keep([shown.cursor.to_end(shown.graph).line])
        elif name == "keep_all":
            self._keep(list(self._lines_from(shown.line)))
        else:
            return False
        return True

    def take_move(self, line: Line) -> bool:
        here = self._shown.line
        branches = self._strategy.branches(here) if line.parent == here else ()
        branch = next((each for each in branches if line.move in (each.move, *each.others)), None)
        if branch is None:
            self._bench.say(f"{line.name} is no part of this proof.")
            return True
        shown = self._shown
        shown.cursor = shown.cursor.follow_move(shown.graph, branch.move) or shown.cursor
        if branch.move != line.move:
            self._bench.say(f"{line.name} is answered in the same way as {shown.line.name}.")
        return True

    def settle(self) -> None:
        if self._bench.session.place is not self._game:
            self._bench.end(ProofWalk)
        elif self._shown.line.ply < self.start.ply:
            self._shown.go_to_ply(self.start.ply)

    def _lines_from(self, start: Line) -> Iterator[Line]:
        """The ends of the proof's lines from here. A position that is reached again is not continued again."""
        continued: set[Position] = set()
        pending = [start]
        while pending:
            line = pending.pop()
            branches = () if line.position in continued else self._strategy.branches(line)
            continued.add(line.position)
            pending += [line.play(branch.move) for branch in reversed(branches)]
            if not branches:
                yield line

    def _keep(self, ends: list[Line]) -> None:
        session, proof = self._bench.session, self._shown.study

        def with_lines(study: Study) -> Study:
            for end in ends:
                study = study.fork(end)
                for node in proof.path(end)[self.start.ply + 1 :]:
                    if node.name and not study[node.line].name:
                        study = study.set_name(node.line, node.name, session.author)
            return study

        if session.edit("keep lines of a proof", with_lines):
            self._bench.say(f"Kept {counted(len(ends), 'line')} in the study.")
        else:
            self._bench.say("The study has that already.")


def _alternatives(moves: list[Span]) -> list[Span]:
    """As in `a1, b2 or c3`."""
    spans = moves[:1]
    for move in moves[1:]:
        spans += [Span(" or " if move is moves[-1] else ", "), move]
    return spans
