"""Filtering and browsing the archive, and players' cards."""

from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from ttt_studio.analysis import KIND_WORDS
from ttt_studio.formats.dates import required_date
from ttt_studio.game.openings import find_opening
from ttt_studio.game.results import result_words
from ttt_studio.storage import StudyFile, places
from ttt_studio.workbench.actions.registry import Group
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.dialogs import Article, Choice, Form, Picker, Prompt
from ttt_studio.workbench.mode import Effect
from ttt_studio.workbench.opening import open_file
from ttt_studio.workbench.spans import Span, prose

if TYPE_CHECKING:
    from ttt_studio.archive import Card, Database, Found

action = Group("The archive", Effect.REVEALS)
_GAMES_LISTED = 1_000


@action("Filter the archive by player, event, opening and date", "F")
def filter_archive(bench: Workbench) -> None:
    def apply(filters: dict[str, str]) -> None:
        dates = {name: required_date(filters[name]) for name in ("since", "until")}
        if filters["opening"].strip():
            find_opening(filters["opening"].strip())
        bench.archive.filters = {name: text.strip() for name, text in filters.items()} | dates
        bench.archive.forget()
        bench.view.panel = "explorer"

    bench.dialog = Form("Games to explore and browse", bench.archive.filters, apply)


@action("Count turned and flipped games, or stop")
def explore_symmetry(bench: Workbench) -> None:
    archive = bench.archive
    archive.symmetric = not archive.symmetric
    archive.forget()
    bench.say(f"Turned and flipped games {'count' if archive.symmetric else 'no longer count'}.")


@action("Browse the games that reach this position", "b", effect=Effect.EDITS)
def browse(bench: Workbench) -> None:
    archive, line = bench.archive, bench.session.line
    through = line if line.x or line.o else None

    def find(database: "Database") -> list[Choice]:
        from ttt_studio.archive import find_games

        games = find_games(database, archive.filter, through, archive.symmetric)
        return [_offered(bench, found) for found in islice(games, _GAMES_LISTED)]

    def offer(choices: list[Choice]) -> None:
        if not choices:
            bench.say("No game in the archive matches.")
        elif bench.dialog is None:
            title = f"The latest {len(choices):,} games" if len(choices) == _GAMES_LISTED else "Games"
            bench.dialog = Picker(title, choices)

    archive.ask(find, offer)


def _offered(bench: Workbench, found: "Found") -> Choice:
    details, result = found.row.details, found.row.result
    name = details.get("title") or str(found.line)
    if "x" in details or "o" in details:
        name = f"{details.get('x', '?')} v {details.get('o', '?')}"
    facts = [found.date, str(found.line.rules), result_words(result) if result else ""]
    here = bench.session.line
    choose = partial(_open, bench, here.ply if here.rules == found.line.rules else 0, found)
    return Choice(f"{found.id}  {name}  {details.get('event', '')}", " · ".join(filter(None, facts)), choose)


def _open(bench: Workbench, ply: int, found: "Found") -> None:
    """A copy in the studies folder takes the notes, and is found again next time."""
    study = found.study
    path = places.studies_folder() / f"archive-{found.id}-{study.played.hash[:6]}.sgf"
    bench.session.save()
    open_file(bench, StudyFile.open(path) if path.exists() else StudyFile.blank(path, [study]))
    bench.session.is_archived = True
    bench.session.place.go_to_ply(ply)


@action("A player's card", effect=Effect.EDITS)
def card(bench: Workbench) -> None:
    archive, session = bench.archive, bench.session

    def look_up(name: str, database: "Database") -> Article:
        from ttt_studio.archive import player_card

        found = player_card(database, archive.filter._replace(player=name), bench.analyst.findings)
        paragraphs = [prose(Span(text)) for text in found.described()]
        if found.by_kind:
            paragraphs += [prose(), prose(Span("Enter lists the mistakes, and opens their games.", "mark"))]
        return Article("Player", paragraphs, partial(_offer_mistakes, bench, found))

    def show(article: Article) -> None:
        if bench.dialog is None:
            bench.dialog = article

    suggested = archive.filters["player"] or session.study.details.get(session.line.to_move, "")
    bench.dialog = Prompt("Player", lambda name: archive.ask(partial(look_up, name), show), suggested)


def _offer_mistakes(bench: Workbench, card: "Card") -> None:
    choices = [
        Choice(
            f"{KIND_WORDS[kind]}: {slip.line.label}",
            f"game {slip.game}",
            partial(_open_by_id, bench, slip.game, slip.line.ply),
        )
        for kind, _, slips in card.by_kind
        for slip in slips
    ]
    if choices:
        bench.dialog = Picker("Mistakes", choices)


def _open_by_id(bench: Workbench, game: int, ply: int) -> None:
    from ttt_studio.archive import game_by_id

    bench.archive.ask(lambda database: game_by_id(database, game), partial(_open, bench, ply))
