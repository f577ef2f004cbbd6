"""The report in Markdown: on one game, on the chapters of a study, or on a tournament."""

from ttt_studio import limits
from ttt_studio.errors import Remedy
from ttt_studio.export.coverage import Coverage, coverages
from ttt_studio.export.game_report import GameReport
from ttt_studio.export.job import Job
from ttt_studio.export.markdown import Document, plain
from ttt_studio.export.tournament_report import TournamentReport

_PAGE_WIDTH = 860


def write_report(job: Job) -> None:
    """Raises `LimitError` if there are too many games for a report, or too many moves in one of them."""
    limits.check(len(job.studies), limits.REPORT_GAMES, "games in one report", remedy=Remedy("game"))
    games, document = coverages(job), Document(job.destination)
    if len(games) == 1:
        _one_game(games[0], document)
    elif all(study.is_chapter for study in job.studies):
        document.add(f"# {plain(job.selection.title or 'A study in chapters')}")
        for game in games:
            document.add(f"## {game.number}. {plain(game.title)}")
            GameReport(game, document).write()
    else:
        TournamentReport(games, document).write()
    document.write()


def _one_game(game: Coverage, document: Document) -> None:
    document.add(f"# {plain(game.job.selection.title or game.title or 'A game')}")
    GameReport(game, document).write()
    if any(len(node.children) > 1 for node in game.study):
        svg = game.map_svg(fold=True, wrap=_PAGE_WIDTH)
        document.add("## The map", document.picture("map", "The game and its what-ifs", svg))
