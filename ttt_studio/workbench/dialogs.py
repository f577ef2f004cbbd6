"""Whatever has the keyboard for a while, as values. An action opens one, and the screen shows it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from ttt_studio.game import PASS, Line, Position, other
from ttt_studio.game.notation import parse_moves, parse_position, side_by_count
from ttt_studio.study.history import Step
from ttt_studio.text import folded
from ttt_studio.workbench.session import Session
from ttt_studio.workbench.spans import Paragraph


class Dialog:
    HINT: ClassVar = "Enter accepts · Esc cancels"

    @property
    def hint(self) -> str:
        """What the key bar says while this is open."""
        return self.HINT


@dataclass(eq=False)
class Prompt(Dialog):
    """One line of input. If `then` raises, the prompt stays open to be corrected."""

    label: str
    then: Callable[[str], object]
    value: str = ""
    advice: str = ""

    @property
    def hint(self) -> str:
        return self.advice or self.HINT


@dataclass(eq=False)
class Form(Dialog):
    HINT = "Tab or ↑↓ changes field · Enter accepts · Esc cancels"

    title: str
    values: dict[str, str]
    then: Callable[[dict[str, str]], object]


@dataclass(eq=False)
class Article(Dialog):
    """Text to read."""

    HINT = "↑↓ scroll · Esc closes"

    title: str
    paragraphs: list[Paragraph]
    then: Callable[[], object] = lambda: None
    """For Enter."""


class Choice(NamedTuple):
    label: str
    detail: str
    choose: Callable[[], object]


@dataclass(eq=False)
class Picker(Dialog):
    """A list that narrows as one types: given whole, or as a function of what was typed."""

    HINT = "Type to narrow · ↑↓ choose · Enter opens · Esc closes"

    title: str
    choices: list[Choice] | Callable[[str], Iterable[Choice]]

    def search(self, query: str) -> Iterable[Choice]:
        """Returns the choices that hold every word typed, and first those that begin with them."""
        if callable(self.choices):
            return self.choices(query)
        query = folded(query).strip()
        found = [each for each in self.choices if holds_words(f"{each.label} {each.detail}", query)]
        return sorted(found, key=lambda each: not folded(each.label).startswith(query))


def holds_words(text: str, query: str) -> bool:
    searched = folded(text)
    return all(word in searched for word in folded(query).split())


class CommentDraft(Dialog):
    """A comment being typed. It is in the study from its first letter, so it is saved like any edit."""

    HINT = "Enter or Esc keeps the comment · Ctrl+J starts a new line"

    def __init__(self, session: Session) -> None:
        self._session = session
        self._study = session.study
        self._original = session.own_comment
        self._step: Step | None = None
        self.line = session.line
        self.text = self._original.text if self._original else ""

    def keep(self, text: str) -> None:
        """However often this is called, the comment is one undo step."""
        if text == self.text:
            return
        editor, key = self._session.editor, self._study.key
        # If another program has deleted the game meanwhile, the words bring it back.
        editor.file.update_all(lambda games: games if key in games else games | {key: self._study})
        self._step = editor.edit(
            key,
            f"comment on {self.line.label}",
            self.line,
            lambda study: study.comment(self.line, text, editor.author, self._original, editor.stamp),
            self._step,
        )
        self.text = text


class PositionDraft(Dialog):
    """A position being set up."""

    HINT = "Click or type cells: X, O, empty · Tab: side to move · Enter alone starts"

    def __init__(self, line: Line, then: Callable[[Line], object]) -> None:
        self.rules = line.rules
        self.position = line.position
        self._then = then

    def cycle(self, cell: int) -> None:
        """From empty to X to O and back."""
        if cell == PASS:
            return
        x, o, _ = self.position
        bit = 1 << cell
        if x & bit:
            self._set(x ^ bit, o | bit)
        elif o & bit:
            self._set(x, o ^ bit)
        else:
            self._set(x | bit, o)

    def enter(self, text: str) -> None:
        """Takes cells to cycle, or a whole position as a word. Raises `NotationError` for anything else."""
        if any(character.isdigit() for character in text):
            for cell in parse_moves(text, self.rules):
                self.cycle(cell)
        else:
            x, o, _ = parse_position(text, self.rules, self.position.to_move)
            self._set(x, o)

    def pass_turn(self) -> None:
        self.position = self.position._replace(to_move=other(self.position.to_move))

    def finish(self) -> None:
        self._then(Line.start(self.rules, self.position))

    def _set(self, x: int, o: int) -> None:
        self.position = Position(x, o, side_by_count(x, o) or self.position.to_move)
