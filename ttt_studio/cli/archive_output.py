"""What the archive's commands print and write."""

import sys
from collections.abc import Iterable
from pathlib import Path

from ttt_studio import analysis, archive
from ttt_studio.analysis.standings import Crosstable, Standing, points_text
from ttt_studio.cli.board import board_text
from ttt_studio.cli.output import notice, say, say_json, table
from ttt_studio.game import Line
from ttt_studio.game.openings import opening_of
from ttt_studio.study import Study
from ttt_studio.text import counted, shortened

_CROSSTABLE_PLAYERS = 20
_EXPLORER_COLUMNS = {
    "move": "Move",
    "games": "Games",
    "x_wins": "X won",
    "draws": "Drawn",
    "o_wins": "O won",
    "value": "Value",
}


def print_explored(explored: "archive.Explored", novelty: Line | None, known: "analysis.Analysis", json: bool) -> None:
    """Prints what was played from the position that `known` is of."""
    line = known.line
    continuations = [_continuation_fields(each, known) for each in explored.moves]
    if json:
        left_at = novelty.ply if novelty else None
        position = {"rules": str(line.rules), "opening": _opening_fields(line), "games": explored.games}
        say_json(position | {"left_known_play": left_at, "moves": continuations})
        return

    heading = [str(line.rules), str(opening_of(line) or ""), f"{counted(explored.games, 'game')} reached this position"]
    say(f"{board_text(line)}\n\n{' · '.join(filter(None, heading))}")
    if novelty:
        say(f"This line left known play at {novelty.label}.")
    rows = []
    for each, fields in zip(explored.moves, continuations, strict=True):
        opening = opening_of(line.play(each.move)) if line.ply == 2 else None
        same = " ".join(line.rules.names[move] for move in each.same)
        rows.append([*(fields[name] for name in _EXPLORER_COLUMNS), opening or "", same])
    if rows:
        say(table([*_EXPLORER_COLUMNS.values(), "Opening", "Counted with it"], rows))


def _continuation_fields(played: "archive.Continuation", known: "analysis.Analysis") -> dict[str, object]:
    line, names = known.line, known.line.rules.names
    verdict = known.moves.get(played.move)
    fields = played._asdict() | {
        "move": names[played.move],
        "same": [names[move] for move in played.same],
        "value": verdict.value(line.to_move) if verdict else "unknown",
    }
    if line.ply == 2 and (opening := _opening_fields(line.play(played.move))):
        fields["opening"] = opening
    return fields


def _opening_fields(line: Line) -> dict[str, str] | None:
    opening = opening_of(line)
    return {"id": opening.id, "name": opening.name} if opening else None


def print_games(found: Iterable["archive.Found"], swings: dict[int, float]) -> None:
    rows = []
    for each in found:
        line, details = each.line, each.row.details
        x, o, event, title = (details.get(kind, "") for kind in ("x", "o", "event", "title"))
        swing = f"{swings[each.id]:.2f}" if each.id in swings else ""
        opening = opening_of(line)
        moves = str(opening) if opening else shortened(str(line), 30)
        rows.append([each.id, x, o, each.row.result or "", line.rules, each.date, event, title, swing, line.ply, moves])
    headings = ["Id", "X", "O", "Result", "Rules", "Date", "Event", "Title", "Swing", "Length", "Moves"]
    column = headings.index("Rules")
    if sys.stdout.isatty() and len({row[column] for row in rows}) == 1:
        say(f"Rules: {rows[0][column]}")  # Said once, they leave a narrow terminal room for the rest.
        for row in rows:
            row[column] = ""
    say(table(headings, rows) if rows else "No game matches.")


def card_fields(card: "archive.Card") -> dict[str, object]:
    kinds = [
        {"kind": kind, "times": times, "games": [{"id": slip.game, "ply": slip.line.ply} for slip in slips]}
        for kind, times, slips in card.by_kind
    ]
    return {
        "player": card.player,
        "games": card.games,
        "without_sides": card.without_sides,
        "reviewed": card.graded,
        "score": card.score,
        "accuracy": card.accuracy,
        "proven": card.is_proven,
        "openings": {side: _counted_lines(card.favourites(side)) for side in card.score},
        "kinds": kinds,
        "mistakes": _counted_lines(card.repeated_mistakes),
    }


def _counted_lines(lines: list[tuple[Line, int]]) -> list[dict[str, object]]:
    return [
        {"rules": str(line.rules), "moves": line.names, "opening": _opening_fields(line), "games": times}
        for line, times in lines
    ]


def write_games(studies: list[Study], output: Path, inputs: list[Path], force: bool) -> None:
    """A page or a report first gives a look to the games that nobody has analysed."""
    from ttt_studio.cli.export import analyse_new_games
    from ttt_studio.export.targets import export_studies, target_of

    if target_of(output).is_page:
        analyse_new_games(studies)
    export_studies(studies, output, inputs=inputs, force=force, tell=notice)


def score_tables(scores: Crosstable) -> str:
    """Returns the standings, and below them the crosstable if it says more and would fit a page."""
    standings = standings_table(scores.standings)
    if not 2 < len(scores.standings) <= _CROSSTABLE_PLAYERS:
        return standings
    return f"{standings}\n\n{table(scores.headings, scores.rows())}"


def standings_table(standings: Iterable[Standing]) -> str:
    rows = [
        [each.player, each.games, each.wins, each.draws, each.losses, points_text(each.points)] for each in standings
    ]
    return table(["Player", "Games", "Won", "Drawn", "Lost", "Points"], rows)
