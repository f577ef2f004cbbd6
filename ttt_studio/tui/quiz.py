"""Guess the move. A guess is graded and forgotten; it is never written to the study."""

from dataclasses import dataclass, replace

from ttt_studio.analysis import Judgement
from ttt_studio.analysis.grades import ERRORS
from ttt_studio.game import Line
from ttt_studio.study import Study

_GRADES = {
    "blunder": "a blunder",
    "mistake": "a mistake",
    "unknown": "not graded",
    "only": "the only move",
    "slow": "a slower win",
    "best": "a best move",
}


@dataclass
class Quiz:
    guesses: int = 0
    found: int = 0
    sound: int = 0
    feedback: str = "Play the move you think comes next. → reveals it."

    @property
    def score(self) -> str:
        return f"{self.found} of {self.guesses} guessed, {self.sound} sound" if self.guesses else ""

    def grade(self, guess: Line, judged: Judgement, played: Line) -> None:
        self.guesses += 1
        self.found += guess == played
        self.sound += judged.grade not in (*ERRORS, "unknown")
        if guess == played:
            # Its sentence would give away the next move.
            self.feedback = f"Yes: {guess.name} was played. It is {_GRADES[judged.grade]}."
        else:
            self.feedback = f"{played.name} was played. Your {guess.name} is {_GRADES[judged.grade]}. {judged.text}"


def censored(study: Study, line: Line) -> Study:
    """The moves so far and who played them. A title or an earlier note could tell what comes."""
    players = {side: name for side, name in study.details.items() if side in ("x", "o")}
    return replace(Study.of(line, title="Guess the move", **players), assumed=study.assumed, key=study.key)
