"""The explorer, the game browser and players' cards."""

from __future__ import annotations

from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from rich.text import Text

from ttt_studio.formats.dates import required_date
from ttt_studio.storage import StudyFile, places
from ttt_studio.text import printable
from ttt_studio.tui.actions.registry import Choice, Group, ask, pick
from ttt_studio.tui.panes.explorer import ExplorerPane

if TYPE_CHECKING:
    from ttt_studio.archive import Card, Database, Found
    from ttt_studio.tui.workbench import Workbench

action = Group("The archive")
_GAMES_LISTED = 1_000
_RESULTS = {"x": "X wins", "o": "O wins", "draw": "draw", "": ""}


@action("Explorer: what was played from here", "e")
def explorer(bench: Workbench) -> None:
    bench.library.forget()
    bench.view.toggle(ExplorerPane)


@action("Filter the archive by player, event and date", "F")
def filter_archive(bench: Workbench) -> None:
    from ttt_studio.tui.entries.prompt import Form

    def apply(filters: dict[str, str]) -> None:
        dates = {name: required_date(filters[name]) for name in ("since", "until")}
        bench.library.filters = {name: text.strip() for name, text in filters.items()} | dates
        bench.library.forget()
        bench.view.panel = ExplorerPane

    bench.open_entry(Form(bench, "Games to explore and browse", bench.library.filters, apply))


@action("Count turned and flipped games, or stop")
def explore_symmetry(bench: Workbench) -> None:
    bench.library.symmetric = not bench.library.symmetric
    bench.library.forget()
    bench.say(f"Turned and flipped games {'count' if bench.library.symmetric else 'no longer count'}.")


@action("Browse the games that reach this position", "b")
def browse(bench: Workbench) -> None:
    library, line = bench.library, bench.session.line
    through = line if line.x or line.o else None

    def find(database: Database) -> list[Choice]:
        from ttt_studio.archive import find_games

        games = islice(find_games(database, library.filter, through, library.symmetric), _GAMES_LISTED)
        return [Choice(*_described(found), partial(_open, bench, found)) for found in games]

    def offer(choices: list[Choice]) -> None:
        if not choices:
            bench.say("No game in the archive matches.")
        elif not bench.entry:
            pick(bench, f"The latest {len(choices):,} games" if len(choices) == _GAMES_LISTED else "Games", choices)

    library.ask(find, offer)


def _described(found: Found) -> tuple[str, str]:
    row = found.row
    name = f"{row.x or '?'} v {row.o or '?'}" if row.x or row.o else row.title or str(row.line)
    return f"{found.id}  {name}  {row.event}", " · ".join(filter(None, [row.date, row.rules, _RESULTS[row.result]]))


def _open(bench: Workbench, found: Found) -> None:
    """A copy in the studies folder takes the notes, and is found again next time."""
    study, here = found.row.study, bench.session.line
    path = places.studies_folder() / f"archive-{found.id}-{study.played.hash[:6]}.sgf"
    bench.session.sync()
    bench.open_file(StudyFile.open(path) if path.exists() else StudyFile.blank(path, [study]))
    bench.session.is_archived = True
    bench.session.cursor = bench.session.cursor.to_ply(here.ply if here.rules == study.rules else 0)


@action("A player's card")
def card(bench: Workbench) -> None:
    from ttt_studio.tui.entries.sheet import Sheet

    def look_up(name: str, database: Database) -> Card:
        from ttt_studio.archive import player_card

        return player_card(database, bench.library.filter._replace(player=name))

    def show(found: Card) -> None:
        if not bench.entry:
            bench.open_entry(Sheet(bench, "Player", Text(printable("\n".join(found.described())))))

    session = bench.session
    suggested = bench.library.filters["player"] or session.study.details.get(session.line.to_move, "")
    ask(bench, "Player", lambda name: bench.library.ask(partial(look_up, name), show), suggested)
