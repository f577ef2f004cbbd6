"""Which column of a table holds what."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ttt_studio.errors import NotationError
from ttt_studio.text import quoted

USUAL_NAMES = {
    "moves": "moves movelist movesequence sequence movehistory history",
    "move": "move cell square position pos action",
    "row": "row moverow r",
    "column": "column col movecol movecolumn c",
    "game": "game gameid gamenumber gameno gamenum match matchid uuid episode",
    "ply": "ply movenumber moveno movenum moveindex turnnumber turn step",
    "side": "side mark symbol player",
    "first": "first tomove",
    "valid": "valid isvalid legal islegal moveoutcome movestatus",
    "x": "x playerx xplayer xname black player1 p1 firstplayer",
    "o": "o playero oplayer oname white player2 p2 secondplayer",
    "result": "result winner outcome",
    "event": "event tournament",
    "date": "date datetime playedat timestamp",
    "title": "title",
    "rules": "rules",
    "position": "start startposition setup",
}
"""By role. Names are compared in small letters, without spaces or punctuation."""
FACTS = ("x", "o", "result", "event", "date", "title", "rules", "position", "first")
_NUMBERED_MOVE = r"(?:move|ply|turn|m)"


class Columns(NamedTuple):
    roles: dict[str, int]
    game: list[int]
    """Together they tell one game's rows from another's."""
    numbered_moves: list[int]

    @property
    def has_moves(self) -> bool:
        return bool(
            self.numbered_moves or self.roles.keys() & {"moves", "move"} or self.roles.keys() >= {"row", "column"}
        )

    @property
    def is_a_row_a_move(self) -> bool:
        return not (self.numbered_moves or "moves" in self.roles)


def columns_of(header: Sequence[str], chosen: str | None) -> Columns | None:
    """None if this is no header of a table of games. `chosen` is as in `moves=seq,x=first,game=run+number`."""
    names = [_plain(name) for name in header]
    given = _chosen(chosen)
    taken = {name for wanted in given.values() for name in wanted}
    # A column a move is named by what stands before its number.
    stem = re.escape(given["moves"][0]) if "moves" in given else _NUMBERED_MOVE
    numbers = {
        index: int(found[1]) for index, name in enumerate(names) if (found := re.fullmatch(rf"{stem}(\d{{1,4}})", name))
    }
    if not taken - set(given.get("moves", ()) if numbers else ()) <= set(names):
        return None

    usual = {role: words.split() for role, words in USUAL_NAMES.items()}
    if {"x", "y"} <= set(names):
        usual |= {"column": ["x"], "row": ["y"], "x": usual["x"][1:]}
    found_at = {
        role: [names.index(name) for name in given.get(role) or (w for w in words if w not in taken) if name in names]
        for role, words in usual.items()
    }
    roles = {role: indexes[0] for role, indexes in found_at.items() if indexes}
    numbered = sorted(numbers, key=numbers.__getitem__)
    if given.keys() & {"move", "row"}:
        numbered, roles = [], {role: index for role, index in roles.items() if role != "moves"}
    columns = Columns(roles, found_at["game"], numbered)
    return columns if columns.has_moves else None


def _chosen(flag: str | None) -> dict[str, list[str]]:
    given = {}
    for part in filter(str.strip, (flag or "").split(",")):
        role, _, names = part.partition("=")
        role = {"col": "column"}.get(_plain(role), _plain(role))
        if role not in USUAL_NAMES or not _plain(names):
            raise NotationError(
                f"--columns takes ROLE=NAME, not {quoted(part)}; the roles are {', '.join(USUAL_NAMES)}"
            )
        given[role] = list(map(_plain, names.split("+")))
    return given


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
