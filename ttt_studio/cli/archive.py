"""The commands that search the archive."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter, validators

from ttt_studio import archive, export
from ttt_studio.analysis.standings import crosstable
from ttt_studio.archive import Database, Explorer, Filter, Found, find_games, game_by_id
from ttt_studio.archive.finding import rules_played
from ttt_studio.archive.reviewing import lines_to_search, rank_by_swing, search_lines
from ttt_studio.archive.sources import note_export
from ttt_studio.cli.archive_output import card_fields, print_explored, print_games, score_tables, write_games
from ttt_studio.cli.options import Db, Force, Json, Moves, OptionalOutput, Setup, Spelling
from ttt_studio.cli.output import notice, progress_bar, say, say_json
from ttt_studio.cli.show import game_fields
from ttt_studio.cli.thinking import Seconds, Thinking
from ttt_studio.errors import ArchiveError, NotationError, StudioError
from ttt_studio.formats.dates import required_date
from ttt_studio.game import Line, Result, Rules
from ttt_studio.storage.knowledge import shared_findings
from ttt_studio.text import counted, one_line

Count = Annotated[int | None, Parameter(validator=validators.Number(gte=0))]
Twins = Annotated[Literal["transpositions", "symmetry"], Parameter(help="Whether turned and flipped games count too.")]
Sort = Literal["imported", "date", "length", "swing"]
_GAMES_LISTED = 50
_REVIEW_SECONDS = 10.0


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
    opening: Annotated[str | None, Parameter(help="A renju opening, such as D4 or Kagetsu.")] = None

    def chosen(self, rules: str | None = None) -> Filter:
        return Filter(
            player=self.player or "",
            x=self.x or "",
            o=self.o or "",
            event=self.event or "",
            since=required_date(self.since or self.date),
            until=required_date(self.until or self.date),
            result=self.result,
            rules=Rules.parse(rules) if rules else None,
            opening=self.opening or "",
        )


def explore(
    *,
    db: Db = None,
    moves: Moves = "",
    merge: Twins = "symmetry",
    json: Json = False,
    output: OptionalOutput = None,
    force: Force = False,
    depth: Count = None,
    boards: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=100_000))] = 25,
    setup: Setup = Setup(),
    spelling: Spelling = Spelling(),
    filters: Filters = Filters(),
) -> None:
    """Show what was played from a position, beside each move's value as far as that is proven.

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
    findings = shared_findings()
    with Database(db) as database:
        line = _asked_line(database, moves, setup, spelling)
        explorer = Explorer(database, filters.chosen(), merge == "symmetry")
        explored, novelty = explorer.explore(line), explorer.novelty(line)
        if output:
            study, weights = explorer.tree(line, boards, depth)
            selection = export.Selection(line, merge=merge, games=weights)
            export.export_studies(
                study, output, selection, findings, inputs=inputs_of(database), force=force, tell=notice
            )
        played = [] if explored.games else rules_played(database)
    print_explored(explored, novelty, findings.analysis(line), json)
    if played and line.rules not in played:
        notice(f"The archive has games under other rules; try --rules {played[0]}")


def _asked_line(database: Database, moves: str, setup: Setup, spelling: Spelling) -> Line:
    """Without `--rules`, under tic-tac-toe if the archive has any, or else under its commonest rules that fit."""
    if spelling.rules is None:
        with suppress(NotationError):
            line = spelling.start(setup).extend(moves, spelling.cells)
            if setup != Setup() or Explorer(database).explore(line.back_to(0)).games:
                return line
        for rules in rules_played(database):
            with suppress(StudioError):
                return replace(spelling, rules=str(rules)).start(setup).extend(moves, spelling.cells)
    return spelling.start(setup).extend(moves, spelling.cells)


def inputs_of(database: Database) -> list[Path]:
    """Returns the files that no output may replace."""
    return [] if database.is_postgres else [Path(database.location)]


def games(
    *,
    db: Db = None,
    id: Annotated[list[int] | None, Parameter(consume_multiple=True)] = None,
    moves: Moves = "",
    merge: Twins = "symmetry",
    sort: Sort | None = None,
    time: Seconds = _REVIEW_SECONDS,
    limit: Count = None,
    json: Json = False,
    tree: Annotated[bool, Parameter(show_default=False)] = False,
    output: OptionalOutput = None,
    force: Force = False,
    setup: Setup = Setup(),
    spelling: Spelling = Spelling(),
    filters: Filters = Filters(),
    thinking: Thinking = Thinking(),
) -> None:
    """Find games by player, event, date, result, opening or position.

    Parameters
    ----------
    id
        Just the games with these numbers.
    moves
        Games that reach the position after this line, by any move order.
    sort
        First the latest imported, which is the default; the latest played; the longest; or the most instructive.
    time
        To sort by swing: seconds in all for games on large boards that were never reviewed.
    limit
        At most this many. A printed table has 50 unless this says otherwise.
    tree
        With --json, list every node.
    output
        Write the games, notes and all, in place of printing them.
    """
    with Database(db) as database:
        if output:
            export.check_export(output, inputs_of(database), force)
        is_about_a_position = bool(moves) or setup != Setup()
        through = _asked_line(database, moves, setup, spelling) if is_about_a_position else None
        chosen = filters.chosen(spelling.rules)._replace(ids=tuple(id or ()))
        for game_id in chosen.ids:
            game_by_id(database, game_id)  # An id that no game has is an error, and no empty list.
        matches = partial(find_games, database, chosen, through, merge == "symmetry")

        swings: dict[int, float] = {}
        found: Iterable[Found]
        if sort == "swing":
            _search(matches(), time, thinking)
            swings, ungraded = rank_by_swing(matches(), shared_findings())
            if ungraded:
                left = counted(len(ungraded), "game")
                notice(f"Last come {left} not reviewed yet. Each run reviews more, for --time.")
            found = (game_by_id(database, game_id) for game_id in [*swings, *ungraded])
        elif sort is None and chosen.ids:
            found = sorted(matches(), key=lambda game: chosen.ids.index(game.id))
        else:
            found = matches(sort or "imported")
        found = islice(found, limit)

        if output:
            _write(database, found, output, force, oldest_first=not (sort or id))
        elif json:
            for each in found:
                swing = {"swing": swings.get(each.id)} if sort == "swing" else {}
                say_json({"id": each.id} | game_fields(each.study, tree) | {"date": each.date or None} | swing)
        else:
            print_games(islice(found, _GAMES_LISTED) if limit is None else found, swings)
            if next(found, None):
                notice("There are more; --limit shows them.")


def _search(found: Iterable[Found], seconds: float, thinking: Thinking) -> None:
    """Reviews those of these games that need a search, as far as the time goes."""
    lines = lines_to_search(found, shared_findings(), seconds)
    if not lines:
        return
    with thinking.solver(*{line.rules for line in lines}) as solver, progress_bar("Reviewing", len(lines)) as show:
        for done in search_lines(lines, solver, seconds):
            show(done)


def _write(database: Database, found: Iterable[Found], output: Path, force: bool, oldest_first: bool) -> None:
    written = list(found)
    if not written:
        raise ArchiveError("no game matches, so there is nothing to write")
    if oldest_first:
        written.reverse()
    write_games([each.study for each in written], output, inputs_of(database), force)
    note_export(database, output, [each.id for each in written])
    notice(f"{counted(len(written), 'game')} found, and {output} written")


def player(
    name: str,
    /,
    *,
    db: Db = None,
    rules: str | None = None,
    time: Seconds = _REVIEW_SECONDS,
    json: Json = False,
    filters: Filters = Filters(),
    thinking: Thinking = Thinking(),
) -> None:
    """Show a player's score, favourite openings, accuracy, and mistakes by kind.

    Parameters
    ----------
    name
        The player, as the games name them.
    rules
        Count only games under these rules.
    time
        Seconds in all for games on large boards that were never reviewed.
    """
    chosen = filters.chosen(rules)._replace(player=name)
    with Database(db) as database:
        if name:
            _search(find_games(database, chosen), time, thinking)
        card = archive.player_card(database, chosen, shared_findings())
    if json:
        say_json(card_fields(card))
        return
    say("\n".join(card.described()))
    if card.by_kind:
        _, _, slips = card.by_kind[0]
        notice(f"\nttt-studio games --id {slips[0].game} -o game.sgf writes a game out.")
    if card.graded < card.scored:
        notice("Each run reviews more of the games, for --time.")


def print_standings(db: str | None, event: str | None, json: bool) -> None:
    """Prints the standings of each event in the archive whose name holds this text."""
    with Database(db) as database:
        events = archive.results_by_event(database, Filter(event=event or ""))
    if not events and not json:
        say("No game in the archive matches and names both its players.")
    for place, (name, results) in enumerate(events.items()):
        scores = crosstable(results)
        if json:
            for each in scores.standings:
                say_json({"event": name} | each._asdict() | {"games": each.games, "points": each.points})
            continue
        if place:
            say()
        say(f"{one_line(name) or 'No event'}\n{score_tables(scores)}")
