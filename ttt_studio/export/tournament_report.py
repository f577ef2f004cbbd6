"""The report on a tournament: its tables, its openings, its most instructive games, and links to the rest."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from functools import cached_property
from statistics import fmean

from ttt_studio.analysis import KIND_WORDS, Judgement
from ttt_studio.analysis.standings import Standing, crosstable, points_text, results_of
from ttt_studio.errors import LimitError, StudioError
from ttt_studio.export.coverage import Coverage
from ttt_studio.export.game_report import GameReport
from ttt_studio.export.graph_files import GraphOptions, graph_files
from ttt_studio.export.markdown import Document, plain, table
from ttt_studio.export.replay import game_address, replay_page
from ttt_studio.game import Line, Result
from ttt_studio.game.identity import common_form
from ttt_studio.game.openings import opening_of
from ttt_studio.study import Study
from ttt_studio.study.captions import opening_facts, players, rules_caption
from ttt_studio.text import counted

_GAMES_ANNOTATED = 10
_PLAYERS_IN_FRONT = 20
"""A larger field has its tables cut to the leaders, and given whole at the end."""
_MISTAKES_NAMED = 2
_OPENINGS_DRAWN = 8
_SMALL_BOARD_CELLS = 16
_RESULTS: dict[Result | None, str] = {"x": "X won:", "o": "O won:", "draw": "drawn:", None: "unfinished:"}


class TournamentReport:
    def __init__(self, games: list[Coverage], document: Document) -> None:
        self._games = games
        self._document = document
        self._job = games[0].job
        self._studies = self._job.studies
        self._crosstable = crosstable(results_of(self._studies))
        self._events = {study.root.text("event") for study in self._studies}
        self._rules = list(dict.fromkeys(map(rules_caption, self._studies)))

    def write(self) -> None:
        add, standings = self._document.add, self._crosstable.standings
        event = next(iter(self._events)) if len(self._events) == 1 else ""
        add(f"# {plain(self._job.selection.title or event or 'Tournament report')}", self._overview())

        leaders = standings[:_PLAYERS_IN_FRONT]
        add("## Standings", _standings_table(leaders))
        if leaders == standings:
            add("## Crosstable", "A cell holds a player's points against that rank, out of the games between them.")
            add(table(self._crosstable.headings, self._crosstable.rows()))
        else:
            add(f"These are the first {len(leaders)}. All {len(standings):,} players are listed at the end.")
        if self._moves_by_player:
            add("## Accuracy and typical mistakes", self._extent_of_analysis(), self._mistakes_table(leaders))
        self._add_openings()
        self._add_annotated_games()
        self._add_links()
        if leaders != standings:
            add("## All players", _standings_table(standings))
            add(self._mistakes_table(standings) if self._moves_by_player else "")

    def _overview(self) -> str:
        standings = self._crosstable.standings
        results = Counter(study.result for study in self._studies)
        tally = f"X won {results['x']:,}, O won {results['o']:,}, {results['draw']:,} drawn"
        if results[None]:
            tally += f", {results[None]:,} unfinished"
        words = f"{counted(len(self._games), 'game')}: {tally}. Rules: {plain('; '.join(self._rules))}."
        if len(standings) < 2 or standings[0].points == standings[1].points or not all(map(players, self._studies)):
            return words
        first, second = standings[:2]
        lead = f"**{plain(first.player)}** is first with {points_text(first.points)} out of {first.games}"
        return f"{lead}, ahead of {plain(second.player)} with {points_text(second.points)}. {words}"

    # Accuracy

    @cached_property
    def _moves_by_player(self) -> dict[str, list[Judgement]]:
        """From the whole games that were analysed. Empty if the analysis is not to be given."""
        moves: dict[str, list[Judgement]] = defaultdict(list)
        for game in self._games:
            if self._job.explains and game.is_evaluated and not game.is_excerpt:
                for line, judged in game.review.moves:
                    moves[game.whole.root.text(line.mover) or line.mover.upper()].append(judged)
        return dict(moves)

    def _extent_of_analysis(self) -> str:
        analysed = sum(game.is_evaluated and not game.is_excerpt for game in self._games)
        if analysed == len(self._games):
            return ""
        return f"The analysis behind these figures covers {analysed:,} of the {len(self._games):,} games."

    def _mistakes_table(self, standings: list[Standing]) -> str:
        rows = [[each.player, *_mistakes(self._moves_by_player.get(each.player, []))] for each in standings]
        return table(["Player", "Accuracy", "Blunders", "Mistakes", "Inaccuracies", "Typical mistakes"], rows)

    # Openings

    def _add_openings(self) -> None:
        study, games = _most_played_openings(self._studies)
        if not games:
            return
        options = GraphOptions("symmetry", page="a4", title="", values=self._job.selection.values)
        try:
            pages = graph_files(study, "svg", options, self._job.findings, games=games)
        except StudioError as error:  # The report is worth having without it.
            self._job.tell(f"the report leaves out the graph of openings: {error}")
            return
        self._document.add("## Openings", "The most played, with turned and flipped ones counted as one.")
        self._document.add(*self._document.pages("openings", "The openings played", pages))

    # Games

    def _add_annotated_games(self) -> None:
        if len(self._games) <= _GAMES_ANNOTATED:
            chosen, heading = self._games, "The games"
        else:
            chosen = _by_instruction(self._games)[:_GAMES_ANNOTATED]
            heading = f"The {len(chosen)} most instructive games"
        self._document.add(f"## {heading}")
        for game in chosen:
            self._document.add("### " + " · ".join(filter(None, [f"Game {game.number}", plain(game.title)])))
            GameReport(game, self._document, is_brief=True).write(self._byline(game.whole))

    def _byline(self, study: Study) -> str:
        """A game's facts, less those that all the games share."""
        event = study.root.text("event") if len(self._events) > 1 else ""
        rules = rules_caption(study) if len(self._rules) > 1 else ""
        return " · ".join(filter(None, [event, study.root.text("date"), rules, *opening_facts(study)]))

    def _add_links(self) -> None:
        if len(self._games) <= _GAMES_ANNOTATED:
            return
        try:
            address = self._document.attach("-games.html", replay_page(self._games).encode())
        except LimitError:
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


def _standings_table(standings: list[Standing]) -> str:
    rows = [
        [rank, each.player, each.games, each.wins, each.draws, each.losses, points_text(each.points)]
        for rank, each in enumerate(standings, 1)
    ]
    return table(["Rank", "Player", "Games", "Won", "Drawn", "Lost", "Points"], rows)


def _mistakes(moves: list[Judgement]) -> list[object]:
    """A player's accuracy, the counts of each grade of error, and the commonest kinds."""
    tests = [judged for judged in moves if judged.accuracy is not None]
    accuracy = ""
    if tests:
        sign = "" if all(judged.proven for judged in tests) else "≈ "
        accuracy = f"{sign}{fmean(judged.accuracy or 0 for judged in tests):.0%}"
    grades = Counter(judged.grade for judged in moves)
    kinds = Counter(judged.kind for judged in moves if judged.kind)
    if len(kinds) > 1:
        del kinds["weak-move"]  # It is whatever has no name, and would crowd out what a player can work on.
    typical = ", ".join(f"{KIND_WORDS[kind]} ({count})" for kind, count in kinds.most_common(_MISTAKES_NAMED))
    return [accuracy, grades["blunder"], grades["mistake"], grades["inaccuracy"], typical]


def _by_instruction(games: list[Coverage]) -> list[Coverage]:
    """First those in which most was given away, with each kind of mistake in turn where that is equal.

    A game that only repeats another's mistakes, turned or flipped or not, comes after all that do not.
    """
    swings = {game: game.review.swing if game.is_evaluated else -1 for game in games}
    lessons: set[Hashable] = set()
    kinds_so_far: Counter[Hashable] = Counter()
    ranks = {}
    for game in sorted(games, key=lambda game: -swings[game]):
        errors = game.review.errors() if game.is_evaluated else []
        lesson = tuple(common_form(line.rules, line.position).position for line, _ in errors) or game.whole.played
        is_repeat = lesson in lessons
        lessons.add(lesson)
        kinds = is_repeat, frozenset(judged.kind for _, judged in errors)
        kinds_so_far[kinds] += 1
        ranks[game] = is_repeat, -swings[game], kinds_so_far[kinds]
    return sorted(games, key=lambda game: ranks[game])


def _most_played_openings(studies: list[Study]) -> tuple[Study, dict[Line, int]]:
    """From the commonest start: a study of its commonest first moves, and how many games played each of them."""
    ((start, _),) = Counter(study.start for study in studies).most_common(1)
    symmetries = [each for each in start.rules.symmetries if each.position(start.position) == start.position]
    depth = 2 if start.rules.size <= _SMALL_BOARD_CELLS else 3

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
