"""The commands that search the archive."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Literal

from cyclopts import Parameter, validators

from ttt_studio.analysis import analyse
from ttt_studio.archive import Database, Explorer, Filter, Found, find_games, game_by_id, player_card
from ttt_studio.cli.board import board_text
from ttt_studio.cli.options import Db, Json, Moves, OptionalOutput, Setup, Spelling
from ttt_studio.cli.output import notice, say, say_json, table
from ttt_studio.cli.show import game_fields
from ttt_studio.errors import ArchiveError
from ttt_studio.export import Selection, export_studies
from ttt_studio.formats.dates import required_date
from ttt_studio.game import Line, Result, Rules
from ttt_studio.text import counted, shortened

Count = Annotated[int | None, Parameter(validator=validators.Number(gte=0))]
Twins = Annotated[Literal["transpositions", "symmetry"], Parameter(help="Whether turned and flipped games count too.")]
_GAMES_LISTED = 50


@Parameter(name="*", group="Filters")
@dataclass(frozen=True, kw_only=True)
class Filters:
    player: Annotated[str | None, Parameter(help="Plays either side.")] = None
    x: Annotated[str | None, Parameter(name="--x", help="Plays X.")] = None
    o: Annotated[str | None, Parameter(name="--o", help="Plays O.")] = None
    event: Annotated[str | None, Parameter(help="A part of the event's name or the game's title.")] = None
    date: Annotated[str | None, Parameter(help="A day, month or year, such as 2024-04.")] = None
    since: Annotated[str | None, Parameter(help="The first date.")] = None
    until: Annotated[str | None, Parameter(help="The last date.")] = None
    result: Annotated[Result | None, Parameter(help="Who won.")] = None

    def chosen(self, rules: str | None = None) -> Filter:
        names = (self.player or "", self.x or "", self.o or "", self.event or "")
        since, until = required_date(self.since or self.date), required_date(self.until or self.date)
        return Filter(*names, since, until, self.result, Rules.parse(rules) if rules else None)


def explore(
    *,
    db: Db = None,
    moves: Moves = "",
    merge: Twins = "symmetry",
    json: Json = False,
    output: OptionalOutput = None,
    depth: Count = None,
    boards: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=100_000))] = 25,
    setup: Setup = Setup(),
    spelling: Spelling = Spelling(),
    filters: Filters = Filters(),
) -> None:
    """Show what was played from a position, beside each move's true value.

    Parameters
    ----------
    moves
        The line to the position.
    output
        Also write the most played lines as a graph, its edges weighted by games.
    depth
        Stop that graph this many moves on.
    boards
        Stop it at this many positions.
    """
    line = spelling.start(setup).extend(moves, spelling.cells)
    with Database(db) as database:
        explorer = Explorer(database, filters.chosen(), merge == "symmetry")
        explored, novelty = explorer.explore(line), explorer.novelty(line)
        if output:
            study, weights = explorer.tree(line, boards, depth)
            export_studies(study, output, Selection(line, merge=merge, games=weights))
    names, verdicts = line.rules.names, analyse(line).moves
    found = [
        each._asdict()
        | {"move": names[each.move], "same": [names[move] for move in each.same]}
        | {"value": verdicts[each.move].value(line.to_move) if each.move in verdicts else "unknown"}
        for each in explored.moves
    ]
    if json:
        say_json(
            {
                "rules": str(line.rules),
                "games": explored.games,
                "left_known_play": novelty and novelty.ply,
                "moves": found,
            }
        )
        return
    say(f"{board_text(line)}\n\n{line.rules} · {counted(explored.games, 'game')} reached this position")
    if novelty:
        say(f"This line left known play at {novelty.label}.")
    if found:
        columns = {
            "move": "Move",
            "games": "Games",
            "x_wins": "X won",
            "draws": "Drawn",
            "o_wins": "O won",
            "value": "Value",
        }
        rows = [[*(each[name] for name in columns), " ".join(each["same"])] for each in found]
        say(table([*columns.values(), "Counted with it"], rows))


def games(
    *,
    db: Db = None,
    id: int | None = None,
    moves: Moves = "",
    merge: Twins = "symmetry",
    limit: Count = None,
    json: Json = False,
    tree: Annotated[bool, Parameter(show_default=False)] = False,
    output: OptionalOutput = None,
    setup: Setup = Setup(),
    spelling: Spelling = Spelling(),
    filters: Filters = Filters(),
) -> None:
    """Find games by player, event, date, result or position, the latest imported first.

    Parameters
    ----------
    id
        Just the game with this number.
    moves
        Games that reach the position after this line, by any move order.
    limit
        At most this many. A printed table has 50 unless this says otherwise.
    tree
        With --json, list every node.
    output
        Write the games, notes and all, in place of printing them.
    """
    through = spelling.start(setup).extend(moves, spelling.cells) if moves or setup != Setup() else None
    with Database(db) as database:
        matches = find_games(database, filters.chosen(spelling.rules), through, merge == "symmetry")
        found = islice(matches if id is None else [game_by_id(database, id)], limit)
        if output:
            if not (studies := [each.row.study for each in found][::-1]):
                raise ArchiveError("no game matches, so there is nothing to write")
            export_studies(studies, output)
            notice(f"{counted(len(studies), 'game')} found, and {output} written")
        elif json:
            for each in found:
                say_json({"id": each.id} | game_fields(each.row.study, tree) | {"date": each.row.date or None})
        else:
            _list(islice(found, _GAMES_LISTED) if limit is None else found)
            if next(found, None):
                notice("There are more; --limit shows them.")


def _list(found: Iterable[Found]) -> None:
    rows = [
        [game_id, row.x, row.o, row.result, row.rules, row.date, row.event, row.title, shortened(str(row.line), 30)]
        for game_id, row in found
    ]
    say(
        table(["Id", "X", "O", "Result", "Rules", "Date", "Event", "Title", "Moves"], rows)
        if rows
        else "No game matches."
    )


def player(
    name: str, /, *, db: Db = None, rules: str | None = None, json: Json = False, filters: Filters = Filters()
) -> None:
    """Show a player's score, favourite openings, accuracy and repeated mistakes.

    Parameters
    ----------
    name
        The player, as the games name them.
    rules
        Count only games under these rules.
    """
    with Database(db) as database:
        card = player_card(database, filters.chosen(rules)._replace(player=name))
    if not json:
        say("\n".join(card.described()))
        return
    say_json(
        {
            "player": name,
            "games": card.games,
            "without_sides": card.without_sides,
            "score": card.score,
            "accuracy": card.accuracy,
            "openings": {side: _counted_lines(card.favourites(side)) for side in card.score},
            "mistakes": _counted_lines(card.repeated_mistakes),
        }
    )


def _counted_lines(lines: list[tuple[Line, int]]) -> list[dict[str, object]]:
    return [{"rules": str(line.rules), "moves": line.names, "games": times} for line, times in lines]
