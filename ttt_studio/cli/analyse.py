"""The `analyse` command."""

from collections.abc import Iterator
from pathlib import Path

from ttt_studio import analysis
from ttt_studio.analysis import Analysis
from ttt_studio.cli.board import board_text
from ttt_studio.cli.options import GameNumber, Json, Moves, Reading, Setup
from ttt_studio.cli.output import OK, say, say_json
from ttt_studio.study import Study
from ttt_studio.study.captions import rules_caption


def analyse(
    file: Path | None = None,
    /,
    *,
    moves: Moves = "",
    setup: Setup = Setup(),
    json: Json = False,
    game: GameNumber = None,
    reading: Reading = Reading(),
) -> int:
    """Give the value of a position and of each move.

    Parameters
    ----------
    file
        Analyse the end of each played line in this file.
    moves
        Moves to play first, from the position or from the file's start.
    """
    if file is None:
        _report(Study.of(reading.start(setup).extend(moves, reading.cells)), json, {})
        return OK
    setup.refuse_with_file()
    source = reading.open(file, game)
    for index, (number, study) in enumerate(source.games.items()):
        if len(source.games) > 1 and not json:
            say("\n" * bool(index) + f"Game {number}")
        _report(
            study.set_played(study.start.extend(moves, reading.cells)) if moves else study, json, source.keys(number)
        )
    return source.status


def _report(study: Study, json: bool, keys: dict[str, object]) -> None:
    found = analysis.analyse(study.played)
    if json:
        say_json(keys | {"rules": str(study.rules), "rules_assumed": study.assumed} | _fields(found))
    else:
        say("\n".join(_described(found, rules_caption(study))))


def _fields(found: Analysis) -> dict[str, object]:
    line = found.line
    return {
        "to_move": line.to_move,
        "result": line.result,
        "value": found.value,
        "plies": found.verdict.plies,
        "line": found.best_line.names[line.ply :],
        "moves": [
            {"move": line.rules.names[move], "value": verdict.value(line.to_move), "plies": verdict.plies}
            for move, verdict in found.moves.items()
        ],
    }


def _described(found: Analysis, rules: str) -> Iterator[str]:
    line, side = found.line, found.line.to_move
    yield from (board_text(line), "")
    yield f"{rules} · {'game over' if line.result else f'{side.upper()} to move'} · {found.verdict}"
    if best := found.best_line.names[line.ply :]:
        yield f"Best play: {' '.join(best)}"
    for move in sorted(found.moves, key=lambda move: found.moves[move].merit(side), reverse=True):
        if (verdict := found.moves[move]).result:
            yield f"  {line.rules.names[move]:<4}{verdict.value(side)}" + f" in {verdict.plies}" * bool(verdict.plies)
