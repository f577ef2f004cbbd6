"""Cutting a drawing that is too wide or too long into parts that each fit a frame.

A card that goes on elsewhere is drawn again at the head of a later part. Sizes are estimates, in points: the
picture is scaled to its page afterwards.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ttt_studio.export.cards import Label, Labels
from ttt_studio.export.graph_drawing import Arrow, GraphCard

Direction = Literal["down", "right"]
Bundle = tuple[Arrow, ...]
"""One arrow, or several from one card to last cards that are drawn in a row, in one frame."""

CARD_GAP = 12
_ARROW = 26
_CAPTION = 17
_LEAST_ROW = 3
_LARGEST_ASIDE = 30


class Size(NamedTuple):
    width: float
    height: float

    def scale_to_fit(self, frame: "Size") -> float:
        return min(frame.width / self.width, frame.height / self.height)


@dataclass(eq=False)
class GraphPart:
    heads: list[GraphCard]
    bundles: list[Bundle] = field(default_factory=list)
    size: Size = Size(1, 1)  # noqa: RUF009 (a tuple)
    number: int = 0
    """From 1, where a drawing has several parts."""
    continued: dict[GraphCard, "GraphPart"] = field(default_factory=dict)
    """The cards whose ways on are drawn in another part."""
    is_sequel: bool = False
    """Its head was drawn in an earlier part."""


class Cutter:
    """Measures a drawing, and cuts it."""

    def __init__(self, labels: Labels) -> None:
        drawing = self._drawing = labels.drawing
        self._cards, self._moves = labels.cards, labels.moves
        self._heads = [card for card in drawing.cards if not card.ways_in] or drawing.cards[:1]

    def whole(self, direction: Direction) -> GraphPart:
        """Returns the drawing as one part, with every arrow as it is."""
        part = GraphPart(self._heads, [(arrow,) for arrow in self._drawing.arrows])
        part.size = self._measure(part.heads, part.bundles, direction)
        return part

    def cut(self, frame: Size, direction: Direction) -> list[GraphPart]:
        """Returns parts that together hold every card and arrow, and that fit `frame` if a card does."""
        self._frame, self._direction = frame, direction
        self._drawn_in: dict[GraphCard, GraphPart | None] = {}
        parts: list[GraphPart] = []
        for head in (*self._heads, *self._drawing.cards):
            if head in self._drawn_in or (head.ways_in and not head.arrows):
                continue
            self._drawn_in[head] = None
            waiting = [(head, self._bundles(head), False)]
            while waiting:
                card, bundles, is_sequel = waiting.pop()
                parts.append(GraphPart([card], is_sequel=is_sequel))
                # A what-if is finished before the game goes on, so that it stands near where it began.
                later = sorted(self._fill(parts[-1], bundles), key=lambda rest: rest[0].played)
                waiting += [(*rest, True) for rest in reversed(later)]
        for number, part in enumerate(parts, 1):
            part.number = number if len(parts) > 1 else 0
            part.size = self._measure(part.heads, part.bundles, direction)
            for bundle in part.bundles:
                elsewhere = self._drawn_in.get(bundle[0].target)
                if elsewhere and elsewhere is not part:
                    part.continued[bundle[0].target] = elsewhere
        return parts

    def _fill(self, part: GraphPart, bundles: list[Bundle]) -> list[tuple[GraphCard, list[Bundle]]]:
        """Add as much as fits, nearest first. Returns what is left for later parts."""
        (head,) = part.heads
        self._drawn_in[head] = self._drawn_in[head] or part
        count = 1
        while count < len(bundles) and self._fits(head, bundles[: count + 1]):
            count += 1
        part.bundles = bundles[:count]
        later = []
        open_cards = deque(bundle[0].target for bundle in part.bundles)
        while open_cards:
            card = open_cards.popleft()
            if card in self._drawn_in or not card.arrows:
                continue
            own = self._bundles(card)
            added = self._to_add(part, card, own)
            part.bundles += added
            self._drawn_in |= {bundle[0].source: part for bundle in added}
            open_cards += [bundle[0].target for bundle in added]
            if not added:
                self._drawn_in[card] = None
                later.append((card, own))
        if bundles[count:]:
            later.append((head, bundles[count:]))
        return later

    def _to_add(self, part: GraphPart, card: GraphCard, own: list[Bundle]) -> list[Bundle]:
        """All that follows the card if that fits, and nothing if it would fill a part of its own; else one move."""
        (head,) = part.heads
        below = self._all_below(card)
        deserves_a_part = not card.played and sum(map(len, below)) > _LARGEST_ASIDE
        if below and not deserves_a_part and self._fits(head, part.bundles + below):
            return below
        if below and not card.played:
            return []
        # Room is left over, so that the short lines that branch off here need no parts of their own.
        return own if self._fits(head, part.bundles + own, spare=1.15) else []

    def _all_below(self, top: GraphCard) -> list[Bundle]:
        """The bundles from this card on, or none if they are too many for any one part."""
        bundles: list[Bundle] = []
        cards, seen = [top], {top}
        area = 0.0
        for card in cards:
            for bundle in self._bundles(card):
                bundles.append(bundle)
                target = bundle[0].target
                if target not in seen and target not in self._drawn_in:
                    seen.add(target)
                    cards.append(target)
            area += self._cards[card].width * self._cards[card].height
            if area > self._frame.width * self._frame.height:
                return []
        return bundles if self._fits(top, bundles) else []

    def _bundles(self, card: GraphCard) -> list[Bundle]:
        """The card's arrows, with those to last cards gathered into rows where they are many."""
        last = [arrow for arrow in card.arrows if not (arrow.target.arrows or arrow.played or arrow.games)]
        if len(last) < _LEAST_ROW:
            return [(arrow,) for arrow in card.arrows]
        longest = max(self._along(self._cards[arrow.target], self._direction) for arrow in last) + CARD_GAP
        room = self._along(self._frame, self._direction) - 2 * (longest + 2 * _ARROW)
        rows = -(-len(last) // max(int(room / longest), 1))
        each = -(-len(last) // rows)
        gathered = [tuple(last[first : first + each]) for first in range(0, len(last), each)]
        return [(arrow,) for arrow in card.arrows if arrow not in last] + gathered

    def _fits(self, head: GraphCard, bundles: list[Bundle], spare: float = 1) -> bool:
        return self._measure([head], bundles, self._direction).scale_to_fit(self._frame) >= spare

    @staticmethod
    def _along(size: Size | Label, direction: Direction) -> float:
        return size.height if direction == "down" else size.width

    def _measure(self, heads: list[GraphCard], bundles: Iterable[Bundle], direction: Direction) -> Size:
        """Cards stand in ranks. Each rank is as long as its longest card and arrow, and as broad as all its cards."""
        crosswise: Direction = "right" if direction == "down" else "down"
        ranks = dict.fromkeys(heads, 0)
        cards: dict[int, list[Label]] = {0: [self._cards[head] for head in heads]}
        arrows: dict[int, float] = {}
        for bundle in bundles:
            first = ranks.get(bundle[0].source, 0) + 1
            moves = self._along(self._moves[bundle[0]], direction) if len(bundle) == 1 else 0
            arrows[first] = max(arrows.get(first, 0), _ARROW + moves)
            for rank, arrow in enumerate(bundle, first):
                label = self._cards[arrow.target]
                if len(bundle) > 1:
                    cards.setdefault(rank, []).append(Label("", label.width + 4, label.height + _CAPTION + CARD_GAP))
                elif arrow.target not in ranks:
                    ranks[arrow.target] = rank
                    cards.setdefault(rank, []).append(label)
        length = sum(
            max(self._along(label, direction) for label in labels) + arrows.get(rank, CARD_GAP)
            for rank, labels in cards.items()
        )
        breadth = max(sum(self._along(label, crosswise) + CARD_GAP for label in labels) for labels in cards.values())
        return Size(breadth, length) if direction == "down" else Size(length, breadth)
