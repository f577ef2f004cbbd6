"""The `analyse` command."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ttt_studio.analysis import Analysis, tactics
from ttt_studio.analysis.candidates import Candidate, candidates, ranked
from ttt_studio.analysis.reviews import SIDES, judgement
from ttt_studio.analysis.sentences import situation
from ttt_studio.cli.board import board_text
from ttt_studio.cli.options import GameNumber, Json, Moves, Reading, Setup
from ttt_studio.cli.output import OK, UsageError, say, say_json, table
from ttt_studio.cli.source import Source
from ttt_studio.cli.thinking import Seconds, Thinking
from ttt_studio.game import Line, cells_of
from ttt_studio.game.encodings import inspect, unpack
from ttt_studio.study import Study
from ttt_studio.study.captions import rules_caption

_MOST_ROWS = 16


def analyse(
    file: Path | None = None,
    /,
    *,
    moves: Moves = "",
    setup: Setup = Setup(),
    packed: str | None = None,
    time: Seconds = 2,
    json: Json = False,
    game: GameNumber = None,
    reading: Reading = Reading(),
    thinking: Thinking = Thinking(),
) -> int:
    """Give the value and the tactics of a position and of each move.

    Parameters
    ----------
    file
        Analyse the end of each played line in this file.
    moves
        Moves to play first, from the position or from the file's start.
    packed
        Start from a 3×3 line packed into 36 bits, such as 0x753000000.
    time
        Seconds to search a position, on a board of more than 16 cells.
    """
    if packed is not None and (file or setup != Setup()):
        raise UsageError("--packed is a start of its own, so it goes with no file or --position")
    if file is None:
        start = reading.start(setup)
        study = Study.of((start if packed is None else unpack(packed, start.rules)).extend(moves, reading.cells))
        with thinking.solver(study.rules) as solver:
            _report(study, solver.analyse(study.played, time), json, {})
        return OK
    setup.refuse_with_file()
    source = Source(file, reading, game)
    with thinking.solver(*source.rules) as solver:
        for index, (number, study) in enumerate(source.games.items()):
            if len(source.games) > 1 and not json:
                say("\n" * bool(index) + f"Game {number}")
            line = study.start.extend(moves, reading.cells) if moves else study.played
            _report(study, solver.analyse(line, time), json, source.keys(number))
    return source.status


def _report(study: Study, found: Analysis, json: bool, keys: dict[str, object]) -> None:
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
        "plies_is_bound": found.verdict.is_bound,
        "estimate": estimate_fields(found),
        "line": found.best_line.names[line.ply :],
        "dead_draw": tactics.is_dead_draw(line),
        "wins": {side: _names(line, tactics.winning_cells(line, side)) for side in SIDES},
        "forks": {side: _names(line, tactics.fork_cells(line, side)) for side in SIDES},
        "avoid": {side: _names(line, tactics.losing_cells(line, side)) for side in SIDES},
        "inspector": inspect(line),
        "moves": [_move_fields(found, each) for each in candidates(found)],
    }


def estimate_fields(found: Analysis) -> dict[str, object] | None:
    if not (estimate := found.estimate):
        return None
    names = found.line.rules.names
    return {
        "engine": estimate.engine,
        "score": estimate.score or None,
        "line": [names[move] for move in estimate.moves],
    }


def _names(line: Line, cells: int) -> list[str]:
    return [line.rules.names[cell] for cell in cells_of(cells)]


def _move_fields(found: Analysis, move: Candidate) -> dict[str, object]:
    return {
        "move": move.line.name,
        "value": move.verdict.value(move.line.mover),
        "plies": move.verdict.plies,
        "tags": move.tags,
        "motifs": move.motifs,
        "replies": move.replies,
        "losing_replies": move.losing_replies,
        "chances": move.chances and round(move.chances, 5),
        "text": judgement(found, move.line.move).text if move.is_notable else "",
    }


def _described(found: Analysis, rules: str) -> Iterator[str]:
    line = found.line
    yield from (board_text(line), "")
    yield f"{rules} · {'game over' if line.result else f'{line.to_move.upper()} to move'} · {found.verdict}"
    yield from filter(None, [situation(line)])
    if best := found.best_line.names[line.ply :]:
        yield f"{'A proving line' if found.proof else 'Best play'}: {' '.join(best)}"
    if found.estimate:
        yield found.estimate.described(line.rules)
    # Of a large board's hundreds of losing moves, the count says enough.
    notable = [each for each in ranked(found) if len(found.moves) <= _MOST_ROWS or each.verdict.result != line.mover]
    if rows := [[*each.columns, judgement(found, each.line.move).text] for each in notable[:_MOST_ROWS]]:
        yield from ("", table([*Candidate.HEADINGS, ""], rows))
    if len(found.moves) > len(rows):
        counts = Counter(verdict.value(line.to_move) for verdict in found.moves.values())
        yield f"Of {len(found.moves)} moves: {', '.join(f'{count} {value}' for value, count in counts.most_common())}."
    if found.value == "unknown" and len(open_moves := found.worth("unknown")) <= _MOST_ROWS:
        yield f"Not proven to lose: {' '.join(line.rules.names[move] for move in open_moves)}"
