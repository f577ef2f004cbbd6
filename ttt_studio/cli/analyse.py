"""The `analyse` command."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ttt_studio.analysis import Analysis, Candidate, tactics
from ttt_studio.analysis.judgements import judgement
from ttt_studio.analysis.sentences import situation, survivors
from ttt_studio.cli.board import board_text
from ttt_studio.cli.options import GameNumber, Json, Moves, Reading, Setup
from ttt_studio.cli.output import OK, UsageError, say, say_json, table
from ttt_studio.cli.source import Source
from ttt_studio.cli.thinking import Seconds, Thinking
from ttt_studio.game import SIDES, Line, cells_of
from ttt_studio.game.encodings import inspect, unpack
from ttt_studio.study import Study
from ttt_studio.study.captions import rules_caption

_MOST_ROWS = 16
_MOVES_OF_A_LINE = 6
_DIGITS = 4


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
    """Give the value or the score of a position, its best moves and its tactics.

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
        if packed is not None:
            start = unpack(packed, start.rules)
        study = Study.of(start.extend(moves, reading.cells))
        with thinking.solver(study.rules) as solver:
            _report(study, solver.analyse(study.played, time), json, {})
        return OK
    setup.refuse_with_file()
    source = Source(file, reading, game)
    with thinking.solver(*source.rules) as solver:
        for index, (number, study) in enumerate(source.games.items()):
            if len(source.games) > 1 and not json:
                say(f"\nGame {number}" if index else f"Game {number}")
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
        "score": rounded(found.score.of(line.to_move)) if found.score else None,
        "candidates": [_candidate_fields(each) for each in found.candidates],
        "survivors": [line.rules.names[move] for move in found.survivors],
        "estimate": engine_fields(found),
        "line": found.best_line.names[line.ply :],
        "dead_draw": tactics.is_dead_draw(line),
        "wins": {side: _names(line, tactics.winning_cells(line, side)) for side in SIDES},
        "forks": {side: _names(line, tactics.fork_cells(line, side)) for side in SIDES},
        "avoid": {side: _names(line, tactics.losing_cells(line, side)) for side in SIDES},
        "inspector": inspect(line),
        "moves": [_move_fields(found, found.candidate(move)) for move in found.moves],
    }


def rounded(points: float | None) -> float | None:
    return None if points is None else round(points, _DIGITS)


def engine_fields(found: Analysis) -> dict[str, object] | None:
    """What an outside engine said, in its own words."""
    opinion = found.estimate.opinion if found.estimate else None
    if not opinion:
        return None
    names = found.line.rules.names
    return {"engine": opinion.engine, "score": opinion.score, "line": [names[move] for move in opinion.moves]}


def _candidate_fields(candidate: Candidate) -> dict[str, object]:
    line = candidate.line
    return {
        "move": line.name,
        "score": rounded(candidate.score.of(line.mover)) if candidate.score else None,
        "line": [line.rules.names[move] for move in candidate.moves],
        "proven": candidate.verdict.result is not None,
        "shape": candidate.shape or None,
    }


def _names(line: Line, cells: int) -> list[str]:
    return [line.rules.names[cell] for cell in cells_of(cells)]


def _move_fields(found: Analysis, candidate: Candidate) -> dict[str, object]:
    chances = candidate.chances
    return {
        "move": candidate.line.name,
        "value": candidate.verdict.value(candidate.line.mover),
        "plies": candidate.verdict.plies,
        "tags": candidate.tags,
        "motifs": candidate.motifs,
        "replies": candidate.replies,
        "losing_replies": candidate.losing_replies,
        "chances": None if chances is None else round(chances, 5),
        "text": _sentence(found, candidate) if candidate.is_notable else "",
    }


def _sentence(found: Analysis, candidate: Candidate) -> str:
    return judgement(found, candidate.move, candidate.verdict, candidate.score).text


def _described(found: Analysis, rules: str) -> Iterator[str]:
    line = found.line
    yield from (board_text(line), "")
    turn = "game over" if line.result else f"{line.to_move.upper()} to move"
    worth = found.verdict if found.verdict.result or not found.score else found.score
    yield f"{rules} · {turn} · {worth}"
    yield from filter(None, [situation(line), survivors(found)])
    best = found.best_line.names[line.ply :]
    if best:
        yield f"{'Best play' if found.is_exact else 'A proving line'}: {' '.join(best)}"
    if found.estimate and found.estimate.opinion:
        yield found.estimate.opinion.described(line)
    if found.candidates:
        yield ""
        yield table([*Candidate.HEADINGS, ""], [_row(found, each) for each in found.candidates[:_MOST_ROWS]])
    counts = Counter(verdict.value(line.to_move) for verdict in found.moves.values())
    if not found.is_exact and counts.keys() != {"unknown"}:
        yield f"Of {len(found.moves)} moves: {', '.join(f'{count} {value}' for value, count in counts.most_common())}."


def _row(found: Analysis, candidate: Candidate) -> list[str]:
    """It ends with a sentence where all is known, and otherwise with the line that the search expects."""
    if found.is_exact:
        return [*candidate.columns, _sentence(found, candidate)]
    names = [found.line.rules.names[move] for move in candidate.moves[:_MOVES_OF_A_LINE]]
    return [*candidate.columns, " ".join(names)]
