"""The report in Markdown: on one game, on the chapters of a study, or on a tournament."""

from collections import Counter, defaultdict
from contextlib import suppress
from statistics import fmean
from xml.etree import ElementTree

from ttt_studio import limits
from ttt_studio.analysis import KIND_WORDS, Judgement
from ttt_studio.analysis.standings import crosstable, points_text, results_of
from ttt_studio.errors import LimitError, Remedy, StudioError
from ttt_studio.export.coverage import Coverage, coverages
from ttt_studio.export.game_report import GameReport
from ttt_studio.export.graph_files import GraphOptions, graph_files
from ttt_studio.export.job import Job
from ttt_studio.export.markdown import Document, plain, table
from ttt_studio.export.replay import game_address, replay_page
from ttt_studio.game import Line, Result
from ttt_studio.game.identity import Merge
from ttt_studio.game.openings import opening_of
from ttt_studio.study import Study
from ttt_studio.study.captions import players
from ttt_studio.text import counted

_GAMES_ANNOTATED = 10
_MOST_IN_A_CROSSTABLE = 20
_MISTAKES_NAMED = 2
_OPENINGS_DRAWN = 8
_WIDEST_MAP = 1000
_MOST_GRAPH_PAGES = 4
_RESULTS: dict[Result | None, str] = {"x": "X won:", "o": "O won:", "draw": "drawn:", None: "unfinished:"}


def write_report(job: Job) -> None:
    """Raises `LimitError` if there are too many games for a report, or too many moves in one of them."""
    limits.check(len(job.studies), limits.REPORT_GAMES, "games in one report", remedy=Remedy("game"))
    games, document = coverages(job), Document(job.destination)
    if len(games) == 1:
        _one_game(games[0], document)
    elif all(study.root.text("title") and not players(study) for study in job.studies):
        document.add(f"# {plain(job.selection.title or 'A study in chapters')}")
        for game in games:
            _annotate(game, document, f"## {game.number}. {plain(game.title)}")
    else:
        _Tournament(games, document).write()
    document.write()


def _one_game(game: Coverage, document: Document) -> None:
    _annotate(game, document, f"# {plain(game.job.selection.title or game.title or 'A game')}", suffix="")
    pictures = _map_pictures(game) if any(len(node.children) > 1 for node in game.study) else []
    if pictures:
        document.add("## The map", *document.pages("map", "The game and its what-ifs", pictures))


def _map_pictures(game: Coverage) -> list[bytes]:
    """The map if it can be read at a page's width, or else the graph on a few pages, or else nothing."""
    svg = game.map_svg(fold=True)
    if float(ElementTree.fromstring(svg).attrib["width"]) <= _WIDEST_MAP:
        return [svg.encode()]
    pages = _graph_pages(game.study, game.job, game.job.selection.merge)
    if len(pages) > _MOST_GRAPH_PAGES:
        game.job.tell(f"the report leaves out the graph, which would take {len(pages)} pages")
        return []
    return pages


def _graph_pages(study: Study, job: Job, merge: Merge, games: dict[Line, int] | None = None) -> list[bytes]:
    """A report is worth having without its graph, so a failure to draw one is only told."""
    options = GraphOptions(merge, page="a4", title="", values=job.selection.values)
    try:
        return graph_files(study, "svg", options, job.findings, games=games)
    except StudioError as error:
        job.tell(f"the report leaves out a graph: {error}")
        return []


def _annotate(game: Coverage, document: Document, heading: str, suffix: str | None = None) -> None:
    nodes = sum(1 for _ in game.study)
    limits.check(nodes, limits.PAGE_NODES, "nodes in one game of a report", remedy=Remedy("part"))
    document.add(heading)
    GameReport(game, document).write(f"-{game.number}" if suffix is None else suffix)


class _Tournament:
    def __init__(self, games: list[Coverage], document: Document) -> None:
        self._games = games
        self._document = document
        self._job = games[0].job
        self._table = crosstable(results_of(self._job.studies))

    def write(self) -> None:
        events = {study.root.text("event") for study in self._job.studies}
        event = events.pop() if len(events) == 1 else ""
        self._document.add(f"# {plain(self._job.selection.title or event or 'Tournament report')}", self._overview())
        self._standings()
        self._mistakes()
        self._openings()
        chosen = self._most_instructive()
        if len(chosen) < len(self._games):
            self._document.add(f"## The {len(chosen)} most instructive games")
        else:
            self._document.add("## The games")
        for game in chosen:
            heading = " · ".join(filter(None, [f"Game {game.number}", plain(game.title)]))
            _annotate(game, self._document, f"### {heading}")
        if len(chosen) < len(self._games):
            self._links()

    def _overview(self) -> str:
        results = Counter(study.result for study in self._job.studies)
        words = f"{counted(len(self._games), 'game')}: X won {results['x']}, O won {results['o']}"
        words += f", {results['draw']} drawn"
        if results[None]:
            words += f", {results[None]} unfinished"
        rules = Counter(str(study.rules) for study in self._job.studies)
        return f"{words}. Rules: {plain('; '.join(rules))}."

    def _standings(self) -> None:
        standings = self._table.standings
        rows = [
            [rank, each.player, each.games, each.wins, each.draws, each.losses, points_text(each.points)]
            for rank, each in enumerate(standings, 1)
        ]
        self._document.add("## Standings", table(["Rank", "Player", "Games", "Won", "Drawn", "Lost", "Points"], rows))
        if len(standings) <= _MOST_IN_A_CROSSTABLE:
            explanation = "A cell holds a player's points against that rank, out of the games between them."
            self._document.add("## Crosstable", explanation, table(self._table.headings, self._table.rows()))

    def _mistakes(self) -> None:
        judged_games = [game for game in self._games if game.is_evaluated]
        if not self._job.explains or not judged_games:
            return
        moves: dict[str, list[Judgement]] = defaultdict(list)
        for game in judged_games:
            for line, judged in game.review.moves:
                moves[game.whole.root.text(line.mover) or line.mover.upper()].append(judged)
        rows = [[each.player, *_accuracy_and_mistakes(moves[each.player])] for each in self._table.standings]
        self._document.add("## Accuracy and typical mistakes")
        if len(judged_games) < len(self._games):
            self._document.add(f"These figures are from the {counted(len(judged_games), 'game')} that were analysed.")
        self._document.add(table(["Player", "Accuracy", "Blunders", "Mistakes", "Inaccuracies", "Most often"], rows))

    def _openings(self) -> None:
        study, games = _most_played_openings(self._job.studies)
        pages = _graph_pages(study, self._job, "symmetry", games) if games else []
        if pages:
            self._document.add("## Openings", "The most played, with turned and flipped ones counted as one.")
            self._document.add(*self._document.pages("openings", "The openings played", pages))

    def _most_instructive(self) -> list[Coverage]:
        """Those in which most was given away. A game that repeats another's moves comes after all that do not."""
        if len(self._games) <= _GAMES_ANNOTATED:
            return self._games
        by_swing = sorted(self._games, key=lambda game: game.review.swing if game.is_evaluated else -1, reverse=True)
        firsts = {game.whole.played: game for game in reversed(by_swing)}
        by_swing.sort(key=lambda game: firsts[game.whole.played] is not game)
        return by_swing[:_GAMES_ANNOTATED]

    def _links(self) -> None:
        address = None
        with suppress(LimitError):
            address = self._document.attach("-games.html", replay_page(self._games).encode())
        if address is None:
            self._job.tell("the games are too many for one replay page, so the report has no links to them")
            return
        links: dict[str, dict[Result | None, list[str]]] = defaultdict(lambda: defaultdict(list))
        for game in self._games:
            link = f"[{game.number}]({address}#{game_address(game.number)})"
            links[players(game.whole) or "Unnamed players"][game.whole.result].append(link)
        items = []
        for pairing, by_result in links.items():
            groups = [f"{words} {', '.join(by_result[each])}" for each, words in _RESULTS.items() if each in by_result]
            items.append(f"- **{plain(pairing)}** · {'; '.join(groups)}")
        self._document.add("## All games", "Each number opens its game on a replay page.", "\n".join(items))


def _accuracy_and_mistakes(moves: list[Judgement]) -> list[object]:
    tests = [judged for judged in moves if judged.accuracy is not None]
    accuracy = ""
    if tests:
        sign = "" if all(judged.proven for judged in tests) else "≈ "
        accuracy = f"{sign}{fmean(judged.accuracy or 0 for judged in tests):.0%}"
    grades = Counter(judged.grade for judged in moves)
    kinds = Counter(judged.kind for judged in moves if judged.kind)
    typical = ", ".join(f"{KIND_WORDS[kind]} ({count})" for kind, count in kinds.most_common(_MISTAKES_NAMED))
    return [accuracy, grades["blunder"], grades["mistake"], grades["inaccuracy"], typical]


def _most_played_openings(studies: list[Study]) -> tuple[Study, dict[Line, int]]:
    """From the commonest start: a study of its commonest first moves, and how many games played each of them."""
    ((start, _),) = Counter(study.start for study in studies).most_common(1)
    symmetries = [each for each in start.rules.symmetries if each.position(start.position) == start.position]
    depth = 2 if start.rules.size <= 16 else 3

    def upper_right_first(moves: list[int]) -> list[tuple[int, int]]:
        return [(move // start.rules.width, -move) for move in moves]

    openings: Counter[Line] = Counter()
    for study in studies:
        if study.start == start and study.played.ply:
            moves = study.played.moves[:depth]
            images = ([each.cell(move) for move in moves] for each in symmetries)
            openings[start.extend(min(images, key=upper_right_first))] += 1

    drawn = Study.of(start)
    for opening, _ in openings.most_common(_OPENINGS_DRAWN):
        drawn = drawn.set_name(opening, str(opening_of(opening) or ""))
    games = {node.line: 0 for node in drawn if node.line.ply}
    for opening, count in openings.items():
        for line in opening.ancestry():
            if line in games:
                games[line] += count
    return drawn, games
