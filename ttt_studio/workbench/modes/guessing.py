"""Guess the move. A guess is graded and forgotten; it is never written to the study."""

from dataclasses import replace
from functools import partial

from ttt_studio.analysis import GRADE_WORDS, Judgement
from ttt_studio.game import Line
from ttt_studio.study import Study
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.mode import Effect, Hint, Mode
from ttt_studio.workbench.place import Place
from ttt_studio.workbench.spans import Paragraph, Span, prose


class Guessing(Mode):
    """The screen is given a study that ends at the cursor, so no pane can show what comes."""

    allows = Effect.HARMLESS
    activity = "guessing"
    hides_future = True

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._guesses = self._found = self._sound = 0
        self._feedback = f"Play the move you think comes next. {bench.keymap.shown('forward')} reveals it."
        game = bench.session.place
        game.cursor = game.cursor.to_game(game.study)
        if game.line.ply == game.end.ply:
            game.go_to_ply(0)
        self._censor()

    @property
    def place(self) -> Place:
        return self._shown

    @property
    def banner(self) -> Span:
        score = f"{self._found} of {self._guesses} guessed, {self._sound} sound" if self._guesses else "QUIZ"
        return Span(f" ? {score} ", "mark cursor")

    @property
    def hints(self) -> tuple[Hint, ...]:
        return ((("forward",), "reveal"), (("back_to_game",), "stop"))

    def notes(self) -> list[Paragraph]:
        return [prose(Span(self._feedback))]

    def take_action(self, name: str) -> bool:
        if name in ("guess", "back_to_game"):
            self._bench.end(Guessing)
        elif name == "forward":
            self._game.go_to_ply(self._game.line.ply + 1)
        else:
            return False
        return True

    def take_move(self, line: Line) -> bool:
        game = self._game
        if line.parent != game.line:
            self._bench.say("Guess one move at a time.")
        elif game.line.ply == game.end.ply:
            self._bench.say("The record ends here.")
        else:
            game.go_to_ply(line.ply)
            self._bench.analyst.judge(line, partial(self._grade, line, game.line))
        return True

    def settle(self) -> None:
        shown, game = self._shown, self._game
        game.grid = shown.grid
        if shown.line != shown.study.played:  # The user stepped back, and the later moves are hidden again.
            game.go_to_ply(shown.line.ply)
        if self._bench.session.place is not game or game.line != shown.study.played:
            self._censor()

    def _censor(self) -> None:
        """A title or an earlier note could tell what comes, so only the moves and the players are kept."""
        game = self._game = self._bench.session.place
        game.cursor = game.cursor.to_game(game.study)
        players = {side: name for side, name in game.study.details.items() if side in ("x", "o")}
        so_far = Study.of(game.line, title="Guess the move", **players)
        self._shown = Place(replace(so_far, assumed=game.study.assumed, key=game.study.key), game.line, game.grid)

    def _grade(self, guess: Line, played: Line, judged: Judgement) -> None:
        self._guesses += 1
        if judged.grade != "unknown" and not judged.is_error:
            self._sound += 1
        grade = GRADE_WORDS[judged.grade]
        if guess == played:
            self._found += 1
            self._feedback = f"Yes: {guess.name} was played. It is {grade}."  # Its sentence would tell the next move.
        else:
            self._feedback = f"{played.name} was played. Your {guess.name} is {grade}. {judged.text}"
