"""RenjuNet's database, `.rif`: XML lists of rules, players and tournaments, and games that refer to them by id."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple
from xml.parsers import expat

from ttt_studio import limits
from ttt_studio.errors import ReadError
from ttt_studio.formats.content import Content
from ttt_studio.formats.fields import ASSUMED, GameFields, records
from ttt_studio.formats.format import Confidence, Format
from ttt_studio.formats.record import ReadOptions, Record

_ROOT = re.compile(r"<database[\s>/]")
_LISTED = ("rule", "player", "tournament")
_RULES = {"1": "renju", "2": "standard"}
_RESULTS = {"1": "1-0", "1.0": "1-0", "0.5": "draw", "0,5": "draw", ".5": "draw", "0": "0-1", "0.0": "0-1"}
_PIECE = 1 << 16

Attributes = dict[str, str]


class _Element(NamedTuple):
    tag: str
    line: int
    attributes: Attributes
    """For a game, also the text of its `move` and `info`."""


def _confidence(content: Content, options: ReadOptions) -> Confidence:
    head = content.head
    if head.lstrip().startswith("<") and _ROOT.search(head):
        is_own = content.ending == "rif" or re.search(r"<(?:rule|player|tournament|game|countr)", head)
        return Confidence.CERTAIN if is_own else Confidence.NONE
    return Confidence.BY_NAME if content.ending == "rif" else Confidence.NONE


def _read(content: Content, options: ReadOptions) -> Iterator[Record]:
    return records(partial(_games, content), options)


def _games(content: Content) -> Iterator[GameFields]:
    lists: dict[str, dict[str, Attributes]] = {tag: {} for tag in _LISTED}
    has_all_lists = False
    for tag, line, attributes in _elements(content):
        if tag != "game":
            lists[tag][attributes.get("id", "")] = attributes
            continue
        if not has_all_lists and not all(attributes.get(key, "") in lists[tag] for key, tag in _references(attributes)):
            _read_lists(content, lists)
            has_all_lists = True
        yield _game(line, attributes, lists)


def _references(game: Attributes) -> list[tuple[str, str]]:
    references = {"black": "player", "white": "player", "tournament": "tournament", "rule": "rule"}
    return [(key, tag) for key, tag in references.items() if game.get(key)]


def _read_lists(content: Content, lists: dict[str, dict[str, Attributes]]) -> None:
    """The lists usually stand before the games, and only otherwise is the file read twice."""
    try:
        for tag, _, attributes in _elements(content):
            if tag != "game":
                lists[tag][attributes.get("id", "")] = attributes
    except ReadError:
        pass  # It is raised again once the games before the damage have been read.


def _game(line: int, game: Attributes, lists: dict[str, dict[str, Attributes]]) -> GameFields:
    tournament = lists["tournament"].get(game.get("tournament", ""), {})
    rule = lists["rule"].get(game.get("rule") or tournament.get("rule", ""), {})
    score = game.get("bresult", "").strip()
    facts = {
        "rules": _RULES.get(rule.get("category", ""), f"renju{ASSUMED}"),
        "x": _name(game.get("black", ""), lists["player"]),
        "o": _name(game.get("white", ""), lists["player"]),
        "event": tournament.get("name", ""),
        "date": re.sub(r"(-00)+$|^0000.*", "", tournament.get("start", "")),
        "result": _RESULTS.get(score, score),
        "comment": game.get("info", ""),
        "RO": game.get("round", ""),
        "SW": game.get("swap", ""),
        "5A": game.get("alt", ""),
    }
    stated = tuple((role, text) for role, value in facts.items() if (text := value.strip()))
    return line, game.get("move", ""), stated, ""


def _name(player_id: str, players: dict[str, Attributes]) -> str:
    player = players.get(player_id, {})
    name = f"{player.get('name', '')} {player.get('surname', '')}".strip()
    if player_id and not name:
        return f"player {player_id}"
    return name


def _elements(content: Content) -> Iterator[_Element]:
    """Yields the games and what they refer to. Raises `ReadError` where the XML breaks, after all before that."""
    collector = _Collector()
    with content.text() as text:
        piece = text.read(_PIECE).lstrip()
        while True:
            try:
                collector.feed(piece)
            except expat.ExpatError as error:
                yield from collector.finished
                cause = expat.errors.messages[error.code]
                raise ReadError(f"line {error.lineno}, column {error.offset + 1}: this is no XML ({cause})") from None
            yield from collector.finished
            collector.finished.clear()
            if not piece:
                return
            piece = text.read(_PIECE)


class _Collector:
    """Gathers elements as the parser meets them, and holds it to the limits."""

    def __init__(self) -> None:
        self.finished: list[_Element] = []
        self._depth = 0
        self._game: _Element | None = None
        self._texts: list[str] = []
        self._unreported = 0
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._texts.append
        parser.EntityDeclHandler = self._refuse_entity

    def feed(self, piece: str) -> None:
        """An empty piece ends the document."""
        limits.check(self._unreported, limits.RECORD_LINE_CHARACTERS, "characters in one XML element")
        self._unreported += len(piece)
        self._parser.Parse(piece, not piece)

    def _start(self, tag: str, attributes: Attributes) -> None:
        self._depth += 1
        if self._depth > limits.XML_NESTING:
            limits.check(self._depth, limits.XML_NESTING, "nested XML elements")
        if tag == "game":
            self._game = _Element(tag, self._parser.CurrentLineNumber, attributes)
        elif tag in _LISTED and self._game is None:
            self.finished.append(_Element(tag, 0, attributes))
        if self._game is None or tag in ("move", "info"):
            self._texts.clear()
            self._unreported = 0

    def _end(self, tag: str) -> None:
        self._depth -= 1
        if self._game is None:
            return
        if tag == "game":
            self.finished.append(self._game)
            self._game = None
            self._texts.clear()
            self._unreported = 0
        elif tag in ("move", "info"):
            text = "".join(self._texts)
            limits.check(len(text), limits.RECORD_LINE_CHARACTERS, "characters in one XML element")
            self._game.attributes[tag] = text

    def _refuse_entity(self, *declaration: object) -> None:
        line = self._parser.CurrentLineNumber
        raise ReadError(f"line {line}: the file declares an XML entity, which could expand without limit")


RENJUNET = Format("RenjuNet", ("rif",), _confidence, _read)
