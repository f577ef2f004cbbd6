"""What a picture of a networkx graph shows: a card for each board, and an arrow for each move or run of moves."""

import json
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ttt_studio.analysis import Verdict
from ttt_studio.errors import NotationError
from ttt_studio.export.graph import Attributes, note_summaries
from ttt_studio.game import Result, Rules, Side, other
from ttt_studio.study.notes import ANALYSIS

if TYPE_CHECKING:
    from networkx import DiGraph

_LARGEST_UNFOLDED_BOARD = 16
_LONGEST_RUN = 12
_USERS_NODE_ATTRIBUTES = ("label", "color", "fillcolor")
_USERS_EDGE_ATTRIBUTES = ("label", "color", "penwidth", "style")


@dataclass(eq=False, repr=False)
class GraphCard:
    """One node of the graph, with its attributes as `data`."""

    id: str
    data: Attributes
    notes: list[Attributes]
    arrows: list["Arrow"] = field(default_factory=list)
    ways_in: int = 0
    numbers: dict[str, int] = field(default_factory=dict)
    """The move number on each stone, by cell name, of a run that was folded into the arrow that leads here."""

    @property
    def played(self) -> bool:
        return bool(self.data.get("played"))

    @property
    def verdict(self) -> Verdict:
        side: Side = self.data.get("to_move", "x")
        results: dict[str, Result] = {"win": side, "loss": other(side), "draw": "draw"}
        result = results.get(self.data.get("value", "unknown"))
        return Verdict(result, self.data.get("plies"), self.data.get("plies_is_bound", False))


@dataclass(eq=False, repr=False)
class Arrow:
    source: GraphCard
    target: GraphCard
    edges: list[Attributes]
    """The attributes of each edge that it stands for."""

    @property
    def played(self) -> bool:
        return bool(self.edges[0].get("played"))

    @property
    def games(self) -> int:
        return int(self.edges[0].get("games", 0))

    @property
    def turned(self) -> bool:
        return bool(self.edges[0].get("turned"))


class Drawing:
    """The cards in the graph's order. On large boards, a run of moves with nothing to show is one arrow."""

    def __init__(self, graph: "DiGraph[Any]", values: bool = True) -> None:
        """Raises `NotationError` if the graph is empty, or does not say its rules."""
        if "rules" not in graph.graph or not graph.is_directed():
            raise NotationError("only a directed graph with the `rules` attribute of `study_graph` can be drawn")
        if not graph:
            raise NotationError("the graph has no node to draw")
        self.data: Attributes = graph.graph
        self.rules = Rules.parse(graph.graph["rules"])
        self.is_large = self.rules.size > _LARGEST_UNFOLDED_BOARD
        self.values = values
        cards: dict[Hashable, GraphCard] = {
            node: GraphCard(str(node), data, _notes(data)) for node, data in graph.nodes(data=True)
        }
        for source, target, data in graph.edges(data=True):
            cards[source].arrows.append(Arrow(cards[source], cards[target], [data]))
            cards[target].ways_in += 1
        if "strategy" in self.data:
            _name_gathered_replies(cards.values())
        self.cards = _folded(list(cards.values())) if self.is_large else list(cards.values())
        self.arrows = [arrow for card in self.cards for arrow in card.arrows]
        self.spine = _spine(self.cards)
        """The cards that are drawn in a straight line."""
        self.most_games = max((arrow.games for arrow in self.arrows), default=0)


def _spine(cards: list[GraphCard]) -> set[GraphCard]:
    """The played line, or where there is none the first line."""
    spine = {card for card in cards if card.played}
    if len(spine) > 1:
        return spine
    card = cards[0]
    spine = {card}
    while card.arrows and card.arrows[0].target not in spine:
        card = card.arrows[0].target
        spine.add(card)
    return spine


def _notes(data: Attributes) -> list[Attributes]:
    """The node's notes. Where a user has rewritten or removed their summary, that takes their place."""
    notes: list[Attributes] = json.loads(data["notes"]) if "notes" in data else []
    summaries = note_summaries(notes)
    for attribute, kind in (("name", "name"), ("comments", "comment")):
        words = str(data.get(attribute, ""))
        if words != summaries.get(attribute, ""):
            notes = [note for note in notes if note["kind"] != kind]
            if words:
                notes.insert(0, {"kind": kind, "text": words, "author": "", "cells": []})
    if not data.get("marks"):
        notes = [note for note in notes if not note["cells"]]
    return notes


def _name_gathered_replies(cards: Iterable[GraphCard]) -> None:
    """A strategy names the one reply that stands for several, as in `any other move`. That belongs on its arrow."""
    for card in cards:
        for arrow in card.arrows:
            reply = arrow.target
            if reply.ways_in == 1 and reply.arrows and "name" in reply.data:
                arrow.edges = [arrow.edges[0] | {"stands_for": reply.data["name"]}]
                reply.notes = [note for note in reply.notes if note["kind"] != "name"]


def _folded(cards: list[GraphCard]) -> list[GraphCard]:
    passed_over: set[GraphCard] = set()
    for card in cards:
        if card in passed_over:
            continue
        for arrow in card.arrows:
            while _can_pass_over(arrow):
                passed_over.add(arrow.target)
                (onward,) = arrow.target.arrows
                arrow.target = onward.target
                arrow.edges += onward.edges
            if len(arrow.edges) > 1 and arrow.target.ways_in == 1:
                first = card.data.get("ply", 0) + 1
                moves = (str(edge.get("move", "")).partition(" ")[0] for edge in arrow.edges)
                arrow.target.numbers = {move: ply for ply, move in enumerate(moves, first)}
    return [card for card in cards if card not in passed_over]


def _can_pass_over(arrow: Arrow) -> bool:
    """Whether the arrow's target has one way in, one way out, and nothing of its own to show."""
    card = arrow.target
    if card.ways_in != 1 or len(card.arrows) != 1 or card is arrow.source:
        return False
    (onward,) = card.arrows
    if len(arrow.edges) + len(onward.edges) > _LONGEST_RUN:
        return False
    if any(sibling.target is onward.target for sibling in arrow.source.arrows):
        return False
    if arrow.turned or onward.turned or (onward.played, onward.games) != (arrow.played, arrow.games):
        return False
    if any(name in card.data for name in _USERS_NODE_ATTRIBUTES):
        return False
    if any(name in edge for edge in (arrow.edges[-1], onward.edges[0]) for name in _USERS_EDGE_ATTRIBUTES):
        return False
    # A review comments on nearly every move, so its words earn a board only where it names one, or lines part.
    if len(arrow.edges) == 1 and len(arrow.source.arrows) > 1:
        return not card.notes
    return all(note["author"] == ANALYSIS and note["kind"] != "name" for note in card.notes)
