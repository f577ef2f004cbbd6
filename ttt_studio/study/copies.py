"""Joining several people's copies of one file, as when a class hands in its work."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ttt_studio.game import Line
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
    first_keys = {heading: key for key, heading in _chapter_headings(copies[0].games).items()}
    versions: dict[str, list[tuple[str, Study]]] = {}
    for copy in copies:
        headings = _chapter_headings(copy.games)
        for key, study in copy.games.items():
            # A chapter that was saved with no key has another once its moves change, so it goes by its heading.
            common_key = first_keys.get(headings[key], key) if key in headings and key not in versions else key
            versions.setdefault("" if is_one_game else common_key, []).append((copy.owner, study))
    return [_joined(owned, len(copies)) for owned in versions.values()]


def _chapter_headings(games: Games) -> dict[str, tuple[str, Line]]:
    """By key, the title and start of each chapter that no other shares."""
    headings = {key: (study.root.text("title"), study.start) for key, study in games.items() if study.is_chapter}
    counts = Counter(headings.values())
    return {key: heading for key, heading in headings.items() if counts[heading] == 1}


def _joined(owned: list[tuple[str, Study]], copies: int) -> Study:
    studies = [study for _, study in owned]
    if len(studies) == 2 and (_is_earlier_version(*studies) or _is_earlier_version(*reversed(studies))):
        return join(*studies)
    compared = studies
    if len(studies) == 1 and copies > 2:  # One of a class has added this game.
        compared = [Study.of(studies[0].start)]
    return join(*(_signed_by(owner, study, compared) if owner else study for owner, study in owned))


def _is_earlier_version(earlier: Study, later: Study) -> bool:
    for node in earlier:
        if node.notes:
            version = later.find(node.line)
            if version is None or not all(_has_note(version, note) for note in node.notes if _is_signable(note)):
                return False
    return True


def _has_note(node: Node, note: Note) -> bool:
    """Whether it has this very note, or a later wording. The same words with another stamp are another note."""
    return any(each == note or each.supersedes(note) for each in node.notes)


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
    is_shared = all(_has_note(version, note) for version in versions)
    return note if is_shared else note._replace(author=owner)


def _is_signable(note: Note) -> bool:
    return note.kind not in DETAILS and not is_foreign(note)
