"""The flags that several commands share, and the input they name."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from ttt_studio.cli.output import UsageError
from ttt_studio.formats import ReadOptions
from ttt_studio.formats.dates import DateOrder
from ttt_studio.game import Line, Position, Rules, Side
from ttt_studio.game.notation import parse_position

Moves = Annotated[str, Parameter(show_default=False)]
Words = Annotated[str | None, Parameter(allow_leading_hyphen=True)]
Output = Annotated[Path, Parameter(name=["--output", "-o"])]
OptionalOutput = Annotated[Path | None, Parameter(name=["--output", "-o"])]
Force = Annotated[bool, Parameter(help="Replace the output even if it holds something else.", show_default=False)]
Db = Annotated[
    str | None, Parameter(help="The archive: a SQLite path or a postgresql:// URL.", env_var="TTT_STUDIO_DB")
]
Port = Annotated[int, Parameter(validator=validators.Number(gte=0, lte=65535))]
SideName = Annotated[Side, Parameter(converter=lambda _, tokens: _side(tokens[0].value))]
Json = Annotated[bool, Parameter(help="Print one JSON object a line.", show_default=False)]
After = Annotated[
    int | None,
    Parameter(help="The position after this move of the played line.", validator=validators.Number(gte=0)),
]
GameNumber = Annotated[int | None, Parameter(help="Pick one game of the file, from 1.")]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Spelling:
    rules: Annotated[str | None, Parameter(help="Such as 4x4k3,misere or gomoku. A file's own rules come first.")] = (
        None
    )
    cells: Annotated[str | None, Parameter(help="How cells are numbered: 0-8, 1-9 or magic, and the like.")] = None

    def start(self, setup: "Setup") -> Line:
        rules = Rules.parse("tictactoe" if self.rules is None else self.rules)
        if setup.position is None:
            return Line.start(rules, Position(to_move=setup.to_move or "x"))
        return Line.start(rules, parse_position(setup.position, rules, setup.to_move))


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Reading(Spelling):
    encoding: Annotated[str | None, Parameter(help="The file's encoding, if it is guessed wrongly.")] = None
    columns: Annotated[str | None, Parameter(help="Names a table's columns: moves=seq,x=first,game=run+number.")] = None
    dates: Annotated[DateOrder | None, Parameter(help="Whether 01/02/2024 has the day or the month first.")] = None

    @property
    def options(self) -> ReadOptions:
        return ReadOptions(
            None if self.rules is None else Rules.parse(self.rules), self.cells, self.encoding, self.columns, self.dates
        )


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Setup:
    position: Annotated[Words, Parameter(help="A word in reading order, such as __o_xox_x.")] = None
    to_move: Annotated[
        Side | None, Parameter(converter=lambda _, tokens: _side(tokens[0].value), help="Who moves first.")
    ] = None

    def refuse_with_file(self) -> None:
        if self != Setup():
            raise UsageError("a file has its own start, so --position and --to-move do not go with one")


def _side(text: str) -> str:
    if text.lower() not in ("x", "o"):
        raise ValueError("it is x or o")
    return text.lower()
