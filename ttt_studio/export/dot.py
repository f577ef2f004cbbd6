"""A sheet of a drawing in DOT, with the graph's data as attributes and classes."""

from collections.abc import Iterator
from typing import NamedTuple

from ttt_studio.export import palette
from ttt_studio.export.cards import SLATE, Label, Labels, moves_of, text
from ttt_studio.export.graph import Attributes
from ttt_studio.export.graph_drawing import Arrow, GraphCard
from ttt_studio.export.graph_pages import MARGIN, PAPERS, Sheet
from ttt_studio.export.graph_parts import CARD_GAP, Bundle, GraphPart
from ttt_studio.game import Result
from ttt_studio.text import printable

_FONT = "Helvetica"
_POINTS_AN_INCH = 72
VALUE_ATTRIBUTES = ("value", "plies", "plies_is_bound", "score")
_RESULT_WORDS: dict[Result | None, str] = {"x": "X wins", "o": "O wins", "draw": "draw", None: "not proven"}
_RESULT_CLASSES: dict[Result | None, str] = {"x": "x-wins", "o": "o-wins", "draw": "draw", None: "unknown"}
_FLATTEST_SHAPE = 0.35
_MANY_ABREAST = 1500
_KEY_WIDTH = 90


class Pieces(NamedTuple):
    """A sheet in DOT, and the same again as a heading and rows of parts, to be laid out one by one."""

    whole: str
    heading: str
    rows: list[list[str]]


class Key(NamedTuple):
    """One entry of the legend. With a `tint` it looks like a small card."""

    words: str
    colour: str = palette.INK
    tint: str = ""

    def cell(self, size: int) -> str:
        look = f' bgcolor="{self.tint}" border="1" color="{palette.FAINT}" style="rounded"' if self.tint else ""
        return f"<td{look}>{text(self.words, size, self.colour, 60).html}</td>"


class DotWriter:
    def __init__(self, labels: Labels, title: str, with_data: bool) -> None:
        """`with_data` is for a file that other programs will read; a picture needs only the classes."""
        self._labels, self._drawing = labels, labels.drawing
        self._title = title
        self._with_data = with_data

    def dot(self, sheet: Sheet) -> str:
        """Returns a sheet of one part as a file for Graphviz and `gvpr`."""
        attributes = _plain_values(self._drawing.data) | {"label": self._heading(sheet, ""), "labelloc": "t"}
        width, height = sheet.size
        breadth = width if sheet.direction == "down" else height
        if breadth > _MANY_ABREAST and min(width, height) < _FLATTEST_SHAPE * breadth:
            # Spread the ranks, so that the arrows between them can be told apart.
            attributes["ratio"] = _FLATTEST_SHAPE if sheet.direction == "down" else round(1 / _FLATTEST_SHAPE, 2)
        if sheet.paper:
            attributes["size"] = ",".join(f"{(side - 2 * MARGIN) / _POINTS_AN_INCH:.2f}" for side in sheet.paper)
        return _digraph(sheet, [f"graph {_attributes(attributes)}", *self._part(sheet.parts[0])])

    def pieces(self, sheet: Sheet, page_number: str) -> Pieces:
        """Returns a sheet for a picture."""
        heading = [f'"the legend" {_attributes({"label": self._heading(sheet, page_number), "class": "legend"})}']
        rows = [[list(self._part(part)) for part in row] for row in sheet.rows]
        whole = _digraph(sheet, heading + [statement for row in rows for part in row for statement in part])
        return Pieces(whole, _digraph(sheet, heading), [[_digraph(sheet, part) for part in row] for row in rows])

    # Cards and arrows

    def _part(self, part: GraphPart) -> Iterator[str]:
        def node_id(card: GraphCard) -> str:
            return _quoted(f"{card.id}.{part.number}" if part.number > 1 else card.id)

        singles = [bundle[0] for bundle in part.bundles if len(bundle) == 1]
        sources = [bundle[0].source for bundle in part.bundles]
        for card in dict.fromkeys([*part.heads, *sources, *(arrow.target for arrow in singles)]):
            is_head = card in part.heads
            heading = f"Part {part.number}" if is_head and part.number else ""
            footing = f"→ part {part.continued[card].number}" if card in part.continued else ""
            label = self._labels.cards[card]
            if heading or footing:
                label = self._labels.card(card, heading, footing, brief=is_head and part.is_sequel)
            yield f"{node_id(card)} {_attributes(self._node(card, label))}"
        for number, bundle in enumerate(part.bundles):
            source = node_id(bundle[0].source)
            if len(bundle) == 1:
                yield f"{source} -> {node_id(bundle[0].target)} {_attributes(self._edge(bundle[0]))}"
            else:
                yield from self._row(source, bundle, f"{part.number}.{number}")

    def _row(self, source: str, bundle: Bundle, name: str) -> Iterator[str]:
        """Cards side by side in a frame, each under its move, with one arrow to the frame."""
        ids = [_quoted(f"{arrow.target.id}.{name}") for arrow in bundle]
        frame = {"label": "", "style": "rounded,dashed", "color": palette.FAINT, "margin": 5, "class": "replies"}
        statements = [f"graph {_attributes(frame)}"]
        for node_id, arrow in zip(ids, bundle, strict=True):
            heading = moves_of(arrow, self._drawing.is_large) + (" ≡" if arrow.target.ways_in > 1 else "")
            label = self._labels.card(arrow.target, heading)
            statements.append(f"{node_id} {_attributes(self._node(arrow.target, label))}")
        statements.append(f"{' -> '.join(ids)} [style=invis, weight=100]")
        yield f'subgraph "cluster {name}" {{ {"; ".join(statements)} }}'
        yield f"{source} -> {ids[0]} {_attributes({'lhead': f'cluster {name}', 'class': 'move'})}"

    def _node(self, card: GraphCard, label: Label) -> Attributes:
        classes = ["position", f"{card.data.get('to_move', 'x')}-to-move"]
        if self._drawing.values:
            classes.append(_RESULT_CLASSES[card.verdict.result])
        kinds = {"played": card.played, "join": card.ways_in > 1, "fork": len(card.arrows) > 1, "noted": card.notes}
        classes += [kind for kind, holds in kinds.items() if holds]
        attributes = self._data(card.data) | {"label": label, "class": " ".join(classes)}
        if card in self._drawing.spine and (card.played or self._drawing.is_large):
            attributes["group"] = "spine"
        return attributes

    def _edge(self, arrow: Arrow) -> Attributes:
        mover = arrow.source.data.get("to_move", "x")
        classes = ["move", f"by-{mover}"]
        style: Attributes = {}
        if arrow.played:
            classes.append("played")
        if arrow.turned:
            classes.append("turned")
        if self._drawing.most_games:
            style = {"penwidth": round(0.6 + 7 * arrow.games / self._drawing.most_games, 2), "arrowhead": "none"}
        elif mover == self._drawing.data.get("strategy"):
            classes.append("strategy")
            style = {"color": palette.SIDES[mover], "penwidth": 2.6, "weight": 4}
        elif arrow.played:
            style = {"color": palette.INK, "penwidth": 2.6, "weight": 8}
        first = arrow.edges[0]
        style |= {name: first[name] for name in ("color", "penwidth", "style") if name in first}
        data = first | {"moves": len(arrow.edges)}
        for name in ("move", "glyph"):
            data[name] = " ".join(edge[name] for edge in arrow.edges if edge.get(name))
        moves = self._labels.moves[arrow]
        padded = f'<table border="0" cellspacing="0" cellpadding="4"><tr><td>{moves.html}</td></tr></table>'
        return self._data(data) | style | {"label": moves._replace(html=padded), "class": " ".join(classes)}

    def _data(self, data: Attributes) -> Attributes:
        if not self._with_data:
            return {}
        kept = _plain_values(data)
        if "name" in kept:
            kept["line_name"] = kept.pop("name")  # To Graphviz, a node's name is its id.
        for name in ("notes", "weight", *(() if self._drawing.values else VALUE_ATTRIBUTES)):
            kept.pop(name, None)
        return kept

    # The title and the legend

    def _heading(self, sheet: Sheet, page_number: str) -> Label:
        rules = str(self._drawing.rules)
        if self._drawing.data.get("rules_assumed"):
            rules += " (assumed)"
        keys = [Key(words) for words in (rules, page_number) if words] + list(self._legend(sheet))
        # A page is scaled as a whole, so its heading is scaled the other way, to be the same size on every page.
        size = 1 / sheet.zoom
        room = (sheet.paper.width - 2 * MARGIN if sheet.paper else max(sheet.size.width, 420)) * size
        each = max(3, int(room / size / _KEY_WIDTH))
        rows = []
        if self._title:
            title_size = round((24 if sheet.paper == PAPERS["slide"] else 18) * size)
            rows.append(text(self._title, title_size, width=int(1.5 * room / title_size), bold=True).html)
        for first in range(0, len(keys), each):
            cells = "".join(key.cell(round(10 * size)) for key in keys[first : first + each])
            rows.append(f'<table border="0" cellspacing="7" cellpadding="2"><tr>{cells}</tr></table>')
        body = "".join(f"<tr><td>{row}</td></tr>" for row in rows)
        return Label(f'<table border="0" cellspacing="0">{body}</table>', 0, 0)

    def _legend(self, sheet: Sheet) -> Iterator[Key]:
        """A key for each sign that this sheet uses."""
        bundles = [bundle for part in sheet.parts for bundle in part.bundles]
        arrows = [arrow for bundle in bundles for arrow in bundle]
        cards = {card for part in sheet.parts for card in part.heads} | {arrow.target for arrow in arrows}
        results = {card.verdict.result for card in cards} if self._drawing.values else set()
        if results - {None}:
            for result, words in _RESULT_WORDS.items():
                if result in results:
                    yield Key(words, tint=palette.TINTS[result])
        if self._drawing.values and any("score" in card.data and not card.verdict.result for card in cards):
            yield Key("≈ an estimate")
        side = self._drawing.data.get("strategy")
        if self._drawing.most_games:
            yield Key("━━ wider: more games", SLATE)
        elif side in palette.SIDES:
            yield Key(f"━━ {side.upper()} plays this", palette.SIDES[side])
        elif any(arrow.played for arrow in arrows):
            yield Key("━━ played")
            if not all(arrow.played for arrow in arrows):
                yield Key("── what-if", SLATE)
        if any(arrow.turned for arrow in arrows):
            yield Key("↻ shown turned")
        framed = [arrow.target for bundle in bundles if len(bundle) > 1 for arrow in bundle]
        if any(card.ways_in > 1 for card in framed) or any("twin" in note for card in cards for note in card.notes):
            yield Key("≡ also reached another way")
        if framed:
            yield Key("in a dashed frame: the moves from one board")


def _digraph(sheet: Sheet, statements: list[str]) -> str:
    look = {
        "rankdir": "TB" if sheet.direction == "down" else "LR",
        "fontname": _FONT,
        "bgcolor": palette.PAPER,
        "pad": 0.3,
        "nodesep": round(CARD_GAP / _POINTS_AN_INCH, 2),
        "ranksep": 0.15,
        "compound": True,
    }
    defaults = [
        f"graph {_attributes(look)}",
        f"node {_attributes({'shape': 'plain', 'fontname': _FONT})}",
        f"edge {_attributes({'fontname': _FONT, 'color': palette.FAINT, 'arrowsize': 0.7})}",
    ]
    return "digraph ttt_studio {\n" + "".join(f"\t{statement};\n" for statement in defaults + statements) + "}\n"


def _plain_values(data: Attributes) -> Attributes:
    return {str(name): value for name, value in data.items() if isinstance(value, str | int | float)}


def _attributes(attributes: Attributes) -> str:
    return f"[{', '.join(f'{_name(name)}={_value(value)}' for name, value in attributes.items())}]"


def _name(name: str) -> str:
    is_keyword = name.lower() in ("node", "edge", "graph", "digraph", "subgraph", "strict")
    return name if name.isidentifier() and not is_keyword else _quoted(name)


def _value(value: object) -> str:
    if isinstance(value, Label):
        return f"<{value.html}>"
    if isinstance(value, bool):
        return "true" if value else "false"
    return _quoted(str(value))


def _quoted(words: str) -> str:
    escaped = printable(words).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'
