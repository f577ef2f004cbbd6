"""Joining several people's copies of one file, as when a class hands in its work."""

from collections.abc import Sequence
from typing import NamedTuple

from ttt_studio.study.collection import Games
from ttt_studio.study.merge import contains, is_same, join
from ttt_studio.study.node import Node
from ttt_studio.study.notes import DETAILS, UNSIGNED, Note, accounts_for, is_foreign, tidy
from ttt_studio.study.study import Study


class Copy(NamedTuple):
    games: Games
    owner: str = ""
    """Who signs its unsigned notes. With no owner they stay as they are."""


def join_copies(copies: Sequence[Copy]) -> list[Study]:
    """Returns the joined games: files of one game each are joined outright, and longer ones game by game.

    An unsigned note takes its owner's name, unless every copy has it, as they have a teacher's question.
    Raises `StudioError` if games that are to be joined differ in their rules or their start.
    """
    is_one_game = all(len(copy.games) == 1 for copy in copies)
    versions: dict[str, list[tuple[str, Study]]] = {}
    for copy in copies:
        for key, study in copy.games.items():
            versions.setdefault("" if is_one_game else key, []).append((copy.owner, study))
    return [join(*_signed(owned)) for owned in versions.values()]


def _signed(owned: list[tuple[str, Study]]) -> list[Study]:
    studies = [study for _, study in owned]
    if _are_one_persons_work(studies):
        return studies
    return [_signed_by(owner, study, studies) if owner else study for owner, study in owned]


def _are_one_persons_work(studies: list[Study]) -> bool:
    """Whether these are all alike, or are just an earlier and a later version."""
    first, *others = studies
    if len(others) == 1:
        return contains(first, others[0]) or contains(others[0], first)
    return all(is_same(first, other) for other in others)


def _signed_by(owner: str, study: Study, copies: list[Study]) -> Study:
    def sign(node: Node) -> Node:
        if not any(map(_is_unsigned, node.notes)):
            return node
        versions = [copy.find(node.line) or Node(node.line) for copy in copies]
        return node.with_notes(tidy(_attributed(note, owner, versions) for note in node.notes))

    return study.with_root(study.root.mapped(sign))


def _attributed(note: Note, owner: str, versions: list[Node]) -> Note:
    if not _is_unsigned(note) or all(accounts_for(version.notes, note) for version in versions):
        return note
    return note._replace(author=owner)


def _is_unsigned(note: Note) -> bool:
    return note.author in UNSIGNED and note.kind not in DETAILS and not is_foreign(note)
