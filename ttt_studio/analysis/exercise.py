"""A position where the choice matters, and the words that ask and answer it."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ttt_studio.analysis import shapes, tactics
from ttt_studio.analysis.analyses import Analysis
from ttt_studio.analysis.verdicts import Verdict
from ttt_studio.analysis.wording import listed
from ttt_studio.game import Line
from ttt_studio.game.identity import common_form

ExerciseKind = Literal["win", "defence", "trap"]

_MOST_IDEAS = 2
"""Answers that are not each other's mirror images. With more, a win or a defence is not worth asking for."""
_MOST_UNSOLVED_WINS = 8
_MOST_NAMED = 8
_DRAWN_PLIES = 4
_OBVIOUS_PLIES = 2
"""On a large board, making five or blocking a four is no exercise."""


class Occasion(NamedTuple):
    """A position, and what is known of where it arose."""

    line: Line
    played: int | None = None
    origin: str = ""


@dataclass(frozen=True)
class Exercise:
    kind: ExerciseKind
    analysis: Analysis
    answers: tuple[int, ...]
    """The moves that are proven to win; or, where there is no win, all those that are not proven to lose."""
    tempting: int | None = None
    """A wrong move worth showing: the one that was played, or a threat that loses."""
    origin: str = ""
    """The game that it comes from."""

    @property
    def line(self) -> Line:
        return self.analysis.line

    @property
    def unproven(self) -> list[int]:
        """Moves that may win too, for all that is known. A board with a table has none."""
        return self.analysis.worth("unknown") if self.kind == "win" else []

    @property
    def depth(self) -> int:
        """How many moves ahead one must see."""
        if self.kind == "win":
            return self.analysis.verdict.plies or 0
        return max(verdict.plies or 0 for verdict in self.analysis.moves.values())

    @property
    def question(self) -> str:
        side = self.line.to_move.upper()
        if self.kind == "win":
            return f"{side} to move and win."
        if self.kind == "trap":
            return f"{side} to move. Avoid the trap."
        if self.analysis.value == "draw":
            return f"{side} to move and hold the draw."
        return f"{side} to move and stop {self.line.mover.upper()}'s forced win."

    @property
    def solution(self) -> str:
        """The answers, why they are, and what is wrong with the tempting move."""
        names = listed(self.line.rules, self.answers, "or", _MOST_NAMED)
        if self.kind == "win":
            sentences = [self.comment_on(self.answers[0])]
            if others := self.answers[1:]:
                verb = "does" if len(others) == 1 else "do"
                sentences.append(f"So {verb} {listed(self.line.rules, others, most=_MOST_NAMED)}.")
        elif self.analysis.value == "draw":
            sentences = [f"Only {names} holds the draw."]
        else:
            sentences = [f"Play {names}. Every other move loses by force."]
        if self.tempting is not None:
            sentences.append(self.comment_on(self.tempting))
        return " ".join(sentences)

    def play_after(self, move: int) -> tuple[int, ...]:
        """Returns a move with the play that shows its value."""
        candidate = self.analysis.candidate(move)
        if candidate.verdict.result is None:
            return (move,)
        if candidate.verdict.result == "draw":
            return candidate.moves[: 1 if move in self.answers else _DRAWN_PLIES]
        if len(candidate.moves) == 1 and (reply := self._winning_reply(candidate.line)) is not None:
            return move, reply
        return candidate.moves

    def comment_on(self, move: int) -> str:
        """Returns what is proven of any legal move, with the play that shows it."""
        line, names = self.line, self.line.rules.names
        play = self.play_after(move)
        sequel = " ".join(names[each] for each in play[1:])
        shown = f": {sequel}." if sequel else "."
        value = self.analysis.moves[move].value(line.to_move)
        if value == "win":
            attack = shapes.attack(line, play) if len(play) > 1 else ""
            return f"{names[move]} wins by {attack}{shown}" if attack else f"{names[move]} wins{shown}"
        if value == "loss":
            return f"{names[move]} loses to {sequel}." if sequel else f"{names[move]} loses{self._at_once(move)}."
        if value == "draw":
            return f"{names[move]} only draws{shown}" if self.kind == "win" else f"{names[move]} holds the draw."
        if self.kind == "win":
            return f"No win is proven after {names[move]}, though none is ruled out."
        return f"No forced win is known after {names[move]}."

    def _at_once(self, move: int) -> str:
        return " at once" if self.line.play(move).result else " by force"

    @staticmethod
    def _winning_reply(after: Line) -> int | None:
        cells = tactics.winning_cells(after, after.to_move)
        return cells.bit_length() - 1 if cells else None


def exercise_at(analysis: Analysis, occasion: Occasion) -> Exercise | None:
    """Returns the exercise in a position, or None if the choice there hardly matters or too little is proven."""
    _, played, origin = occasion
    losses = analysis.worth("loss")
    if analysis.value == "win":
        right = analysis.worth("win")
    else:
        right = [move for move in analysis.moves if move not in losses]
    wrong = len(analysis.moves) - len(right)
    if not right or analysis.value == "loss" or 2 * wrong < len(right) or not wrong:
        return None

    tempting = played if played is not None and _is_worse(analysis.moves.get(played), analysis) else None
    kind: ExerciseKind = "win" if analysis.value == "win" else "defence"
    if kind == "defence" and analysis.is_exact and not tactics.blocking_cells(analysis.line):
        lure = _losing_threat(analysis.line, losses)
        if lure is not None:
            kind, tempting = "trap", lure if tempting is None else tempting
    if kind != "trap" and (wrong < len(right) or _ideas(analysis.line, right) > _most_ideas(analysis)):
        return None

    right.sort(key=lambda move: (analysis.moves[move].plies or 0, move != analysis.best_move))
    exercise = Exercise(kind, analysis, tuple(right), tempting, origin)
    return exercise if analysis.is_exact or exercise.depth > _OBVIOUS_PLIES else None


def up_to_symmetry(line: Line) -> Hashable:
    """Returns a key that a position shares with its turns and flips, and with no other."""
    return line.rules.spelling, common_form(line.rules, line.position).position


def _most_ideas(analysis: Analysis) -> int:
    if analysis.is_exact:
        return _MOST_IDEAS
    if analysis.value != "win":
        return 1  # Only then does the loss of all others prove the answer best.
    # While moves are unproven, the number of wins says more about the search than about the position.
    return len(analysis.moves) if analysis.worth("unknown") else _MOST_UNSOLVED_WINS


def _is_worse(verdict: Verdict | None, analysis: Analysis) -> bool:
    if verdict is None or verdict.result is None:
        return False
    value = verdict.value(analysis.line.to_move)
    return value == "loss" or (value == "draw" and analysis.value == "win")


def _losing_threat(line: Line, losses: list[int]) -> int | None:
    """A move that looks strong, because it forces a reply, and loses."""
    return next((move for move in losses if tactics.winning_cells(line.play(move), line.to_move)), None)


def _ideas(line: Line, moves: Collection[int]) -> int:
    """How many of these moves are left when mirror images count once."""
    keeping = [each for each in line.rules.symmetries if each.position(line.position) == line.position]
    return len({min(each.cell(move) for each in keeping) for move in moves})
