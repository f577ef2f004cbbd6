"""The `exercises` command."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from ttt_studio import archive, limits
from ttt_studio.analysis.exercise import Exercise
from ttt_studio.analysis.exercise_finder import COUNT, SECONDS, board_exercises, find_exercises
from ttt_studio.cli.archive import Filters, inputs_of
from ttt_studio.cli.board import board_text
from ttt_studio.cli.options import Force, GameNumber, Json, OptionalOutput, Reading
from ttt_studio.cli.output import OK, UsageError, notice, say, say_json
from ttt_studio.cli.source import Source
from ttt_studio.cli.thinking import Seconds, Thinking
from ttt_studio.errors import AnalysisError
from ttt_studio.export.exercises import TITLE, checked_destination, export_exercises
from ttt_studio.game import Line, Rules
from ttt_studio.game.notation import position_word
from ttt_studio.study import Study
from ttt_studio.text import counted


def exercises(
    file: Path | None = None,
    /,
    *,
    db: str | None = None,
    count: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=limits.EXERCISES))] = COUNT,
    output: OptionalOutput = None,
    force: Force = False,
    title: str = TITLE,
    json: Json = False,
    time: Seconds = SECONDS,
    game: GameNumber = None,
    reading: Reading = Reading(),
    filters: Filters = Filters(),
    thinking: Thinking = Thinking(),
) -> int:
    """Find positions worth solving: a win to find, the one defence, or a trap.

    Parameters
    ----------
    file
        The games to take them from. With only --rules they come from the solved board, and otherwise from the archive.
    db
        The archive: a SQLite path or a postgresql:// URL.
    count
        At most this many.
    output
        A page to solve them on (.html), a sheet with its key beside it (.pdf or .md), or a study (.sgf).
    title
        The heading of a page or a sheet.
    time
        Seconds in all for the search that large boards need.
    """
    names_the_archive = db is not None or filters != Filters()
    if file is not None and names_the_archive:
        raise UsageError("exercises come from a file or from the archive; --db and the filters do not go with a file")
    status = OK
    inputs: list[Path] = []
    games: Iterable[Study] | None = None
    with ExitStack() as stack:
        if file is not None:
            source = Source(file, reading, game)
            status, inputs, games = source.status, source.inputs, source.games.values()
        elif names_the_archive or reading.rules is None:
            # The variable only says where the archive is. It must not turn --rules alone into a search of it.
            database = stack.enter_context(archive.Database(db or os.environ.get("TTT_STUDIO_DB")))
            inputs = inputs_of(database)
            games = (each.study for each in archive.find_games(database, filters.chosen(reading.rules)))
        if output:
            checked_destination(output, inputs, force)
        if games is None:
            found = board_exercises(Rules.parse(reading.rules or ""), count)
        else:
            found = _from_games(games, count, time, thinking)

    if not found:
        notice("No position was found in which the choice matters and the answer is proven.")
        if output:
            raise AnalysisError("there is nothing to write")
    elif output:
        written = export_exercises(found, output, title, inputs=inputs, force=force)
        notice(f"{counted(len(found), 'exercise')} in {' and '.join(map(str, written))}")
    if json:
        for exercise in found:
            say_json(_fields(exercise))
    elif found and not output:
        _print(found)
    return status


def _from_games(games: Iterable[Study], count: int, seconds: float, thinking: Thinking) -> list[Exercise]:
    rest = iter(games)
    first = next(rest, None)
    if first is None:
        return []
    with thinking.solver(first.rules) as solver:
        return find_exercises(chain([first], rest), count, solver, seconds)


def _fields(exercise: Exercise) -> dict[str, object]:
    line, names = exercise.line, exercise.line.rules.names
    start = line.back_to(0)
    return {
        "rules": str(line.rules),
        "start": position_word(start.position, line.rules) if start.x or start.o else None,
        "moves": line.names,
        "to_move": line.to_move,
        "answers": sorted(names[move] for move in exercise.answers),
        "text": exercise.question,
        "kind": exercise.kind,
        "value": exercise.analysis.value,
        "depth": exercise.depth,
        "complete": not exercise.unproven,
        "solution": exercise.solution,
        "origin": exercise.origin or None,
    }


def _print(found: list[Exercise]) -> None:
    for number, exercise in enumerate(found, 1):
        rules = exercise.line.rules
        say(f"{number}. {exercise.question} ({rules})\n\n{board_text(Line.start(rules, exercise.line.position))}\n")
    say("Key")
    for number, exercise in enumerate(found, 1):
        say(f"{number}. {exercise.solution}")
