"""The replay page: one HTML file that holds every game, with its board, notes, map and evaluation graph."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ttt_studio import limits
from ttt_studio.errors import Remedy
from ttt_studio.export.coverage import Coverage, coverages
from ttt_studio.export.diagram import Part, mark_parts, page_board, part_svg
from ttt_studio.export.html import WEB, render_page
from ttt_studio.export.job import Job
from ttt_studio.game import Line, Rules, cells_of
from ttt_studio.game.identity import position_key
from ttt_studio.game.results import result_words
from ttt_studio.study import Node
from ttt_studio.study.captions import facts, shown_marks
from ttt_studio.study.notes import ANALYSIS
from ttt_studio.text import one_line, printable

_MOST_CELLS_WITH_VALUES = 16


class _Pictures(NamedTuple):
    evaluation: str
    map: str


def write_replay(job: Job) -> None:
    job.destination.write_page(replay_page(coverages(job)))


def replay_page(games: list[Coverage]) -> str:
    """Returns the page. Raises `LimitError` if the games hold too many moves for one."""
    remedy = Remedy("part" if len(games) == 1 else "game")
    nodes = sum(1 for game in games for _ in game.study)
    limits.check(nodes, limits.PAGE_NODES, "nodes in one page", remedy=remedy)

    page = _PageData()
    for game in games:
        page.add(game)
    chosen_title = games[0].job.selection.title
    return render_page(
        WEB / "replay.html",
        scripts=[WEB / "map.js", WEB / "replay.js"],
        styles=[WEB / "map.css", WEB / "replay.css"],
        title=chosen_title or (page.games[0]["title"] if len(games) == 1 else f"{len(games)} games"),
        has_title=bool(chosen_title),
        games=page.games,
        boards=[page_board(start) for start in page.starts],
        pictures=page.pictures,
        authors=sorted(page.authors),
        has_values=games[0].job.selection.values,
        data={"games": page.games, "parts": page.parts},
    )


def game_address(number: int) -> str:
    """Returns what follows `#` in a link to the start of a game."""
    return f"game-{number}"


class _PageData:
    """What the page's script needs. Boards and the parts that lie on them are stored once, and go by number."""

    def __init__(self) -> None:
        self.games: list[dict[str, Any]] = []
        self.pictures: list[_Pictures] = []
        self.starts: dict[Line, int] = {}
        self.parts: list[str] = []
        self.authors: set[str] = set()
        self._part_numbers: dict[tuple[Rules, Part], int] = {}
        self._values: dict[object, list[int]] = {}

    def add(self, game: Coverage) -> None:
        study = game.study
        nodes = list(study)
        numbers = {node.line: number for number, node in enumerate(nodes)}
        played = set(study.path(study.played))
        entries = [self._entry(game, node, node in played) for node in nodes]
        for node, entry in zip(nodes[1:], entries[1:], strict=True):
            entry["parent"] = numbers[node.line.back_to(node.line.ply - 1)]
        if game.job.selection.merge != "none":
            _link_twins(nodes, entries)

        self.games.append(
            {
                "title": one_line(game.title) or (f"Game {game.number}" if len(game.job.studies) > 1 else "A game"),
                "facts": one_line(facts(game.whole)),
                "outcome": one_line(game.outcome),
                "excerpt": game.excerpt_caption,
                "board": self.starts.setdefault(study.start, len(self.starts)),
                "first": numbers[study.line(game.job.selection.at)],
                "nodes": entries,
            }
        )
        self.pictures.append(_Pictures(game.evaluation_svg(), game.map_svg(address=lambda line: str(numbers[line]))))

    def _entry(self, game: Coverage, node: Node, is_played: bool) -> dict[str, object]:
        """What is empty is left out."""
        line = node.line
        notes = [(note.author, note.text) for note in game.comments(node)]
        label = node.label
        if game.job.explains and not node.is_reviewed:
            sentence, glyph = _analysis_of(game, node, is_played)
            if sentence:
                notes.append((ANALYSIS, sentence))
            if label == line.label:
                label += glyph
        self.authors.update(one_line(author) for author, _ in notes)

        value = game.value(line)
        if value and game.study.assumed:
            value += f" (assuming {line.rules})"
        entry = {
            "id": line.hash,
            "move": line.name,
            "label": label,
            "name": one_line(node.name),
            "played": is_played,
            "turn": result_words(line.result).capitalize() if line.result else f"{line.to_move.upper()} to move",
            "value": value,
            "notes": [(one_line(author), printable(text)) for author, text in notes],
            "parts": self._cell_values(game, line) + self._numbered(line.rules, mark_parts(shown_marks(node))),
            "won": [line.rules.names[cell] for cell in cells_of(line.winning_cells)],
        }
        return {name: fact for name, fact in entry.items() if fact}

    def _cell_values(self, game: Coverage, line: Line) -> list[int]:
        """What each move is worth, on a board whose cells have room to say so."""
        if not game.job.selection.values or line.rules.size > _MOST_CELLS_WITH_VALUES:
            return []
        key = line.rules, position_key(line)
        if key not in self._values:
            moves = game.job.findings.analysis(line).moves
            parts = (Part("value", (move,), verdict.as_move_by(line.to_move)) for move, verdict in moves.items())
            self._values[key] = self._numbered(line.rules, parts)
        return self._values[key]

    def _numbered(self, rules: Rules, parts: Iterable[Part]) -> list[int]:
        numbers = []
        for part in parts:
            if (rules, part) not in self._part_numbers:
                self._part_numbers[rules, part] = len(self.parts)
                self.parts.append(part_svg(rules, part))
            numbers.append(self._part_numbers[rules, part])
        return numbers


def _analysis_of(game: Coverage, node: Node, is_played: bool) -> tuple[str, str]:
    """A sentence and a glyph. Judging takes time on a large board, so there it is spared where it says little."""
    line, findings = node.line, game.job.findings
    if not line.ply:
        return game.summary, ""
    if is_played:
        if not game.is_evaluated and len(game.job.studies) > 1:
            return "", ""
        _, judged = game.review.moves[line.ply - 1]
        return judged.text, judged.glyph if judged.is_error else ""
    is_discussed = bool(node.comments or node.glyph or node.name)
    if line.rules.size <= _MOST_CELLS_WITH_VALUES or (is_discussed and findings.score(line) is not None):
        return findings.judge(line).text, ""
    return "", ""


def _link_twins(nodes: list[Node], entries: list[dict[str, object]]) -> None:
    """Where a line ends at a position from which another goes on, the reader can go on there."""
    continued: dict[object, int] = {}
    for number, node in enumerate(nodes):
        if node.children:
            continued.setdefault((node.line.ply, position_key(node.line)), number)
    for node, entry in zip(nodes, entries, strict=True):
        twin = continued.get((node.line.ply, position_key(node.line)))
        if twin is not None and not node.children:
            entry["twin"] = twin
