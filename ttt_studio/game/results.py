"""Results as people and programs write them, in the languages in which the game is played."""

# ruff: noqa: RUF001

import re
from functools import cache, lru_cache
from unicodedata import normalize

from ttt_studio.game.board import Result, Side, other

RESULT_SPELLINGS: dict[Result, str] = {"x": "B+", "o": "W+", "draw": "0"}
"""As SGF has them."""

_LONGEST = 200
_LONGEST_ENDING = 60
_SEPARATORS = " \t\r\n,;"
_ACCENTS = re.compile("[\u0300-\u036f]")


@lru_cache(maxsize=1 << 14)
def simplified(text: str) -> str:
    """Returns `text` in small letters, without accents, and with one kind of dash and of space."""
    bare = normalize("NFC", _ACCENTS.sub("", normalize("NFKD", text.casefold())))
    return " ".join(re.sub("[\u2010-\u2015\u2212]", "-", bare).replace("\u2044", "/").replace("_", " ").split())


@cache
def _words(spaced: str, unspaced: str = "") -> re.Pattern[str]:
    """Finds any of these words, in which `*` is any ending and `_` a space. `unspaced` ones may stand anywhere."""
    whole = "|".join(simplified(word).replace("*", r"\w*") for word in spaced.split())
    return re.compile("|".join([*map(simplified, unspaced.split()), rf"(?<![a-zа-я0-9])(?:{whole})(?![a-zа-я0-9])"]))


_SIDES: dict[Side, str] = {
    "x": "x х b black cross crosses first 1st p1 px player_?[1x] playerone player_one schwarz* kreuz noir* negr[ao]s? "
    "ner[oi] pret[ao]s? zwart svart* sort must musta* mustad mustade fekete sötét czarn* čern* čiern* křížek křížky "
    "kríž* krzyżyk* черн* чорн* крестик* đen siyah negru* meln*",
    "o": "o о w white nought noughts circle second 2nd p2 po player_?[2o] playertwo player_two weiss* kreis blanc* "
    "bianc* branc[ao]s? wit vit vitt vita hvid hvit valge* valko* valkea fehér világos biał* bíl* biel* kolečk* "
    "krúž* kółk* бел* біл* нолик* trắng beyaz alb albul balt*",
}
_UNSPACED_SIDES: dict[Side, str] = {"x": "黑 黒 흑 先手 선수", "o": "白 백 後手 后手 후수"}
_WINS = (
    "win wins won winner winning victory victorious gewinn* gewann gewonnen sieg* gagn* victoire vainqueur gana* "
    "gano victoria vinc* vint* vittoria venc* vitória wint winnaar vinner vann vinst vinder voitt* voitto võit* võid* "
    "nyer* győz* wygr* zwyci* vyhr* výhr* vítěz* zvítěz* víťaz* побед* выигр* перем* вигр* thắng kazan* câștig* uzvar*",
    "胜 勝 赢 贏 승리 승",
)
_LOSES = (
    "lose loses lost loss loser resign* forfeit* verlier* verlor* aufgegeben gibt_auf perd* pierd* abandon* verliest "
    "förlor* kaot* hävis* veszt* przegr* podda* prohr* prehr* vzdal* проигр* поражен* сдал* програ* thua kaybet*",
    "负 負 败 敗 认输 認輸 输 輸 投了 기권 패배 패",
)
_DRAWS = (
    "draw drawn tie tied jigo stalemate cat cats remis* remíz* unentschieden nul nulle égalité tablas empat* patta "
    "pareggio gelijk* oavgjor* uavgjort uafgjort viik viigi* tasapeli döntetlen ничь* нічия hòa berabere neizšķirts",
    "和棋 和局 平局 平手 引き分け 引分 ひきわけ 持碁 満局 滿局 무승부 비김",
)
_MANNER = (
    "by on in at of for the a s is was has have game player side match result resignation time timeout forfeit foul "
    "points move moves five row connection forbidden agreement agreed full board default walkover "
    "hat durch für auf zeit aufgabe le les la las los il de des du del dei par por per temps tiempo "
    "за игра партия по времени фол фолу quân cờ",
    "方 棋 子 番 の が ち け り 利 了 中盘 中盤 中押し 超时 超時 時間切れ 时间 禁手 反則 获 獲 执 執 连五 五连 议 議 "
    "불계 시간 반칙 이 의",
)
_SCORES: dict[Result, str] = {
    "x": r"1(\.0)? ?[-:] ?0(\.0)?|2 ?[-:] ?0|\+ ?[:/] ?-|b ?\+.*|black ?\+.*|x ?\+.*",
    "o": r"0(\.0)? ?[-:] ?1(\.0)?|0 ?[-:] ?2|- ?[:/] ?\+|w ?\+.*|white ?\+.*|o ?\+.*",
    "draw": r"(1/2|0?[.,]5)( ?[-:] ?(1/2|0?[.,]5))|1/2|1 ?[-:] ?1|=|= ?[-:] ?=|0|d|和|平",
}
_NO_RESULT = re.compile(
    r"|[-?*]+|void|unknown|none|null|nan|n/?a|unfinished|ongoing|in progress|playing|pending|未知|未完|неизвестно"
)
_SCORE_WITH_REMARK = re.compile(r"(.*?[\d+=-]) ?(?:\(.*\)|\{.*\}|[,;]? [^\W\d].*)")
_ONLY_A_SIDE = re.compile(r"(?:player |the |le |les |las )?[^\W\d]{1,9}(?: player| side)?(?<![时時手則])")
_HEADING = re.compile(r"^(?:result\w*|ergebnis|результат|итог|结果|結果|결과) ?[:=]? ?")
_ENDS_IN_A_MOVE = re.compile(r"[a-z\d ,]*\d")
_GAP = re.compile(r"[\s,;]+")
_CELL_NUMBER = re.compile(r"\d+(?:\.0)?(?:$|;|\s(?!\s*[-–:])|,(?!5[-–:]))")
_MOVE = re.compile(r"(?:[a-z]\d{1,2}(?!\d)|\bpass\b|(?<!\S)--(?!\S))[!?]*", re.IGNORECASE)


def parse_result(text: str, x: str = "", o: str = "") -> Result | None:
    """Returns the result that `text` states, where `x` and `o` are the players' names.

    Returns None for what does not say who won, such as `win` or `1`, and for what is not understood.
    """
    plain = simplified(text[:_LONGEST])
    x, o = simplified(x[:_LONGEST]), simplified(o[:_LONGEST])
    if x == o or not plain:
        return _result_in(plain)
    if plain in (x, o):
        return "x" if plain == x else "o"
    if result := _result_in(plain):
        return result
    # The longer name goes first, in case it holds the other.
    players = sorted([(x, " x "), (o, " o ")], key=lambda player: -len(player[0]))
    return _result_in(_with_sides(plain, players))


def says_no_result(text: str) -> bool:
    """Whether `text` is a way of saying that the game has no result, such as `?` or `Void`."""
    return bool(_NO_RESULT.fullmatch(simplified(text[:_LONGEST])))


def split_result(text: str) -> tuple[str, str]:
    """Returns the moves of a move list and the result written after them, which is empty if there is none."""
    text = text.strip(_SEPARATORS)
    if _ENDS_IN_A_MOVE.fullmatch(text[-8:]):
        return text, ""
    moves_end = max(len(text) - _LONGEST_ENDING, 0)
    for move in _MOVE.finditer(text, moves_end):
        moves_end = move.end()
    word_starts = [gap.end() for gap in _GAP.finditer(text, moves_end)]
    for start in (moves_end, *word_starts):
        if _ends_a_game(text[start:]):
            return text[:start].rstrip(_SEPARATORS), text[start:]
    return text, ""


def result_words(result: Result) -> str:
    """Returns `X wins`, `O wins` or `draw`."""
    return "draw" if result == "draw" else f"{result.upper()} wins"


def _ends_a_game(text: str) -> bool:
    if not text or _GAP.match(text) or _CELL_NUMBER.match(text):
        return False
    # Alone, these letters are more likely a move that lost its number.
    if text.lower() in ("b", "d", "w"):
        return False
    return text == "*" or parse_result(text) is not None


def _with_sides(plain: str, players: list[tuple[str, str]]) -> str:
    """With each player's side in place of the name."""
    for name, side in players:
        before, found, after = plain.partition(name) if name else (plain, "", "")
        if found and not (before[-1:] + after[:1]).encode(errors="replace").strip().isalnum():
            plain = before + side + after
    return plain.strip()


@lru_cache(maxsize=1 << 12)
def _result_in(plain: str) -> Result | None:
    if not plain:
        return None
    plain = _HEADING.sub("", plain).strip("\"'!。").removesuffix(".").strip()
    if plain[:1] + plain[-1:] in ("()", "[]", "{}"):
        plain = plain[1:-1].strip()
    if plain == "draw":  # The commonest word is not worth compiling all the others for.
        return "draw"
    return _from_score(plain) or _from_words(plain)


def _from_score(plain: str) -> Result | None:
    with_remark = _SCORE_WITH_REMARK.fullmatch(plain)
    for result, scores in _SCORES.items():
        if re.fullmatch(scores, plain):
            return result
        if with_remark and len(with_remark[1]) > 1 and re.fullmatch(scores, with_remark[1]):
            return result
    return None


def _from_words(plain: str) -> Result | None:
    """Every word must be known, so that `black did not win` is not taken for `black` and `win`."""
    rest = re.sub(r"\(.*\)|(?<=[a-z])(?=wins?$|won$)|(?<=^winner)", " ", plain)
    sides = set()
    rest, draws = _words(*_DRAWS).subn(" ", rest)
    for side, words in _SIDES.items():
        rest, count = _words(words, _UNSPACED_SIDES[side]).subn(" ", rest)
        if count:
            sides.add(side)
    rest, wins = _words(*_WINS).subn(" ", rest)
    rest, losses = _words(*_LOSES).subn(" ", rest)
    rest, manners = _words(*_MANNER).subn(" ", rest)
    if re.search(r"[^\W\d]|\?", rest) or (re.search(r"\d", rest) and not manners):
        return None
    if draws:
        return None if sides or wins or losses else "draw"
    # A side and a manner with no verb, as in `black timeout` or `black to move`, could be either's win.
    if len(sides) != 1 or (manners and not (wins or losses) and not _ONLY_A_SIDE.fullmatch(plain)):
        return None
    side = sides.pop()
    return other(side) if losses and not wins else side
