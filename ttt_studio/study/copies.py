"""Joining several people's copies of one file, as when a class hands in its work."""

from collections.abc import Sequence
from typing import NamedTuple

from ttt_studio.study.collection import Games
from ttt_studio.study.merge import join
from ttt_studio.study.node import Node
from ttt_studio.study.notes import DETAILS, UNSIGNED, Note, is_foreign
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
    return [_joined(owned) for owned in versions.values()]


def _joined(owned: list[tuple[str, Study]]) -> Study:
    studies = [study for _, study in owned]
    joined = join(*studies)
    if len(studies) == 2 and any(_adds_no_note(joined, study) for study in reversed(studies)):
        return joined  # One is just a later version of the other.
    signed = [_signed_by(owner, study, studies) if owner else study for owner, study in owned]
    return joined if signed == studies else join(*signed)


def _adds_no_note(joined: Study, study: Study) -> bool:
    return joined.root is study.root or _count_notes(joined) == _count_notes(study)


def _count_notes(study: Study) -> int:
    return sum(len(node.notes) for node in study)


def _signed_by(owner: str, study: Study, copies: list[Study]) -> Study:
    for node in [node for node in study if node.notes]:
        if any(note.author in UNSIGNED and _is_signable(note) for note in node.notes):
            versions = [copy.find(node.line) or Node(node.line) for copy in copies]
            notes = [_attributed(note, owner, versions) for note in node.notes]
            study = study.annotate(node.line, notes, drop=lambda old: True)
    return study


def _attributed(note: Note, owner: str, versions: list[Node]) -> Note:
    if note.author not in UNSIGNED or not _is_signable(note):
        return note
    is_shared = all(any(each == note or each.supersedes(note) for each in version.notes) for version in versions)
    return note if is_shared else note._replace(author=owner)


def _is_signable(note: Note) -> bool:
    return note.kind not in DETAILS and not is_foreign(note)
