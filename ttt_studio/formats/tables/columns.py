"""Which column of a table holds what."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ttt_studio.errors import NotationError
from ttt_studio.game.results import named_side
from ttt_studio.text import folded, quoted

USUAL_NAMES = {
    "moves": "moves movelist movesequence sequence movehistory history gamemoves allmoves movesplayed movestring "
    "züge zuege zugfolge coups jugadas movimientos mosse ruchy tahy käigud drag zetten siirrot "
    "ходы 棋谱 棋譜 着法 手順 기보",
    "move": "move cell square position pos action",
    "row": "row moverow r",
    "column": "column col movecol movecolumn c",
    "game": "game gameid gamenumber gameno gamenum match matchid uuid episode",
    "ply": "ply movenumber moveno movenum moveindex turnnumber turn step",
    "side": "side mark symbol player",
    "first": "first tomove",
    "valid": "valid isvalid legal islegal moveoutcome movestatus",
    "x": "x playerx xplayer xname black player1 p1 firstplayer pb",
    "o": "o playero oplayer oname white player2 p2 secondplayer pw",
    "result": "result winner outcome",
    "event": "event tournament eventname tournamentname turnier tournoi torneo turniej turnaj "
    "турнир 比赛 赛事 大会 대회",
    "date": "date datetime playedat timestamp gamedate dateplayed playedon createdat startedat startdate "
    "datum fecha kuupäev дата 日期 日付 날짜",
    "title": "title",
    "rules": "rules",
    "position": "start startposition setup",
}
"""By role, the likeliest first. Names are compared in small letters, without spaces or punctuation."""
FACTS = ("x", "o", "result", "event", "date", "title", "rules", "position", "first")

_PERSON = (
    "player|user|name|nick|handle|login|display|email|engine|bot|agent|model|team"
    "|spieler|joueur|jugador|giocatore|gracz|hráč|игрок|棋手|选手|玩家|姓名|方|番|uuid|id"
)
_OTHER_NAMES = {
    "x": rf"(?:{_PERSON})*(?:x|black|cross(?:es)?|schwarz|noirs?|negras|czarne|ч[её]рные|крестики|黑|黒|先手|흑)"
    rf"(?:{_PERSON})*|(?:{_PERSON}|p)+(?:1|one)(?:{_PERSON})*|(?:first|1st)(?:{_PERSON})+",
    "o": rf"(?:{_PERSON})*(?:o|white|noughts?|weiss|blancs?|blancas|białe|белые|нолики|白|後手|后手|백)"
    rf"(?:{_PERSON})*|(?:{_PERSON}|p)+(?:2|two)(?:{_PERSON})*|(?:second|2nd)(?:{_PERSON})+",
    "result": rf"(?:game|match|final)?(?:result|winner|winning|outcome|wonby|victor)"
    rf"(?:{_PERSON}|side|colou?r|mark)*"
    "|ergebnis|sieger|gewinner|r[eé]sulta+t|gagnant|resultado|ganador|risultato|vincitore|uitslag|wynik|výsledek"
    "|tulemus|tulos|eredmény|kếtquả|sonuç"
    "|результат|победитель|итог|结果|結果|胜负|勝敗|胜者|勝者|결과|승자",
}
"""Spellings that are built of words, such as `player_x_id` and `winner_name`."""
_NAMES_SOMEONE = re.compile(
    r"(?:player|user|opponent|engine|bot|agent|team|spieler|joueur|jugador|игрок|棋手)[a-z\d]?(?:name|id)?"
    r"|name[ab]|home|away|host|guest"
)
_MAY_HOLD_A_RESULT = re.compile(r"(?:game|final)?(?:score|status|ending|termination|res?)")
_NUMBERED_MOVE = r"(?:move|ply|turn|m)"


class Columns(NamedTuple):
    roles: dict[str, int]
    game: list[int]
    """Together they tell one game's rows from another's."""
    numbered_moves: list[int]
    people: list[int]
    """Those that name players without saying who had X."""
    other_results: Sequence[int] = ()
    """Those that may tell the result where its own column does not."""
    pairings: Sequence[tuple[int, int]] = ()
    """All that name X and O, such as by name and by id."""

    @property
    def has_moves(self) -> bool:
        roles = self.roles.keys()
        return bool(self.numbered_moves or roles & {"moves", "move"} or roles >= {"row", "column"})

    @property
    def is_a_row_a_move(self) -> bool:
        return not (self.numbered_moves or "moves" in self.roles)


def columns_of(header: Sequence[str], chosen: str | None) -> Columns | None:
    """Returns None if this is no header of a table of games.

    `chosen` is as in `moves=seq,x=first,game=run+number`, and raises `NotationError` if it is misspelt.
    """
    names = [_plain(name) for name in header]
    given = _chosen(chosen)
    taken = {name for wanted in given.values() for name in wanted}
    numbered = _numbered_moves(names, re.escape(given["moves"][0]) if "moves" in given else _NUMBERED_MOVE)
    missing = taken - set(names)
    if numbered:
        missing -= set(given.get("moves", ()))
    if missing:
        return None

    found_at = {}
    for role, usual in _usual_names(names).items():
        wanted = given.get(role) or [name for name in usual if name not in taken]
        found_at[role] = [names.index(name) for name in wanted if name in names]
    if not (found_at["x"] or found_at["o"]):
        found_at |= _sides_in_other_words(header)
    roles = {role: indexes[0] for role, indexes in found_at.items() if indexes}
    if given.keys() & {"move", "row"}:
        numbered = []
        roles.pop("moves", None)
    people = []
    if not roles.keys() >= {"x", "o"}:
        people = [i for i, name in enumerate(names) if _NAMES_SOMEONE.fullmatch(name) and i not in roles.values()]
    other_results = [index for index in found_at["result"] if index != roles["result"]]
    if "result" not in given:
        other_results += [index for index, name in enumerate(names) if _MAY_HOLD_A_RESULT.fullmatch(name)]
    pairings = list(zip(dict.fromkeys(found_at["x"]), dict.fromkeys(found_at["o"]), strict=False))
    columns = Columns(roles, found_at["game"], numbered, people, other_results, pairings)
    return columns if columns.has_moves else None


@lru_cache(maxsize=256)
def detail_role(name: str) -> str | None:
    """Returns the role of a name such as `Black` or `Ergebnis`, if it is that of a game's moves or of a detail."""
    plain = _plain(name)
    usual = _usual_names([plain])
    return next((role for role in ("moves", "x", "o", "result", "event", "date") if plain in usual[role]), None)


def _usual_names(names: list[str]) -> dict[str, list[str]]:
    """For each role, the names that it may have in this header."""
    usual = {role: words.split() for role, words in USUAL_NAMES.items()}
    for role, pattern in _OTHER_NAMES.items():
        built = [name for name in names if len(name) < 40 and re.fullmatch(pattern, name)]
        usual[role] += sorted(built, key=lambda name: name.endswith("id"))
    if {"x", "y"} <= set(names):
        usual |= {"column": ["x"], "row": ["y"], "x": [name for name in usual["x"] if name != "x"]}
    return usual


def _sides_in_other_words(header: Sequence[str]) -> dict[str, list[int]]:
    """The columns that are named for the sides in any language. One alone may be chance, as `sort` is Danish."""
    found: dict[str, list[int]] = {}
    for index, name in sorted(enumerate(header), key=lambda column: len(column[1])):
        if len(name) > 1 and (side := named_side(re.sub(_PERSON, " ", folded(name)))):
            found.setdefault(side, []).append(index)
    return found if len(found) == 2 else {}


def _numbered_moves(names: list[str], stem: str) -> list[int]:
    """The columns that hold a move each, in order. `stem` is what stands before their numbers."""
    numbers = {}
    for index, name in enumerate(names):
        if found := re.fullmatch(rf"{stem}(\d{{1,4}})", name):
            numbers[index] = int(found[1])
    if min(numbers.values(), default=0) > 1:
        return []
    return sorted(numbers, key=numbers.__getitem__)


def _chosen(text: str | None) -> dict[str, list[str]]:
    given = {}
    for part in filter(str.strip, (text or "").split(",")):
        role, _, names = part.partition("=")
        role = "column" if _plain(role) == "col" else _plain(role)
        if role not in USUAL_NAMES or not _plain(names):
            roles = ", ".join(USUAL_NAMES)
            raise NotationError(f"a column is named as ROLE=NAME, not {quoted(part)}; the roles are {roles}")
        given[role] = [_plain(name) for name in names.split("+")]
    return given


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", folded(name))
