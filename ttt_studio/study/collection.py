"""The games of one file, told apart by key so that notes stay with their game."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from ttt_studio.study.merge import join, merge, merge_items
from ttt_studio.study.notes import DETAILS, digest
from ttt_studio.study.study import Study

Games = dict[str, Study]
"""By key, in the file's order. Never changed once made."""


def keyed(studies: Iterable[Study]) -> Games:
    """A game with no key gets one from its record, so that all who open it agree on it."""
    games: Games = {}
    seen: Counter[str] = Counter()
    for study in studies:
        key = stem = study.key or _key_of(study)
        while key in games:
            seen[stem] += 1
            key = f"{stem}-{seen[stem] + 1}"
        games[key] = study if study.key == key else Study(study.root, study.played, study.assumed, key)
    return games


def _key_of(study: Study) -> str:
    details = [(note.kind, note.text) for note in study.root.notes if note.kind in DETAILS]
    return digest(repr((study.start.x, study.start.o, study.played.moves, details)))


def merge_games(base: Games, ours: Games, theirs: Games) -> Games:
    """Ours, with their changes. A game that we edited stays even if they removed it."""
    if ours is base:
        return theirs
    edited = [key for key in ours if ours[key] is not base.get(key)]
    merged: list[Study] = []
    for key in dict.fromkeys([*merge_items(list(base), list(ours), list(theirs)), *edited]):
        was, our, their = base.get(key), ours.get(key), theirs.get(key)
        if our is was and their:
            merged.append(their)
        elif our and their and our.start == their.start:
            merged.append(merge(was, our, their) if was else join(our, their))
        else:
            merged += filter(None, (our, their))
    return keyed(merged)


def recognised(games: Games, known: Games) -> Games:
    """Give a known key back to a game that lost it but kept its place, as when another program rewrote it."""
    studies = list(games.values())
    for index, (old, new) in enumerate(zip(known.values(), studies, strict=False)):
        if old.key not in games and new.key not in known and old.start == new.start:
            studies[index] = replace(new, key=old.key)
    return keyed(studies)


def join_files(files: list[Games]) -> list[Study]:
    """Files of one game each are joined outright. Longer ones are joined game by game."""
    groups: dict[str, list[Study]] = {}
    single = all(len(games) == 1 for games in files)
    for games in files:
        for key, study in games.items():
            groups.setdefault("" if single else key, []).append(study)
    return [join(*studies) for studies in groups.values()]
