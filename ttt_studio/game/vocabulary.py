"""The words of which results are made, in the languages in which the game is played."""

# ruff: noqa: RUF001

import re
from functools import cached_property, lru_cache
from unicodedata import normalize

_ACCENTS = re.compile("[\u0300-\u036f]")


@lru_cache(maxsize=1 << 14)
def simplified(text: str) -> str:
    """Returns `text` in small letters, without accents, and with one kind of dash and of space."""
    bare = normalize("NFC", _ACCENTS.sub("", normalize("NFKD", text.casefold())))
    return " ".join(re.sub("[\u2010-\u2015\u2212]", "-", bare).replace("\u2044", "/").replace("_", " ").split())


class Words:
    """In `spaced` words, `*` is any ending and `_` a space. `unspaced` ones are of scripts that part no words."""

    def __init__(self, spaced: str, unspaced: str) -> None:
        self._spaced = spaced.split()
        self._unspaced = unspaced.split()

    def take_from(self, text: str) -> tuple[str, bool]:
        """Returns simplified text without these words, and whether it had any."""
        rest, count = self._pattern.subn(" ", text)
        return rest, count > 0

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        whole = "|".join(simplified(word).replace("*", r"\w*") for word in self._spaced)
        return re.compile("|".join([*map(simplified, self._unspaced), rf"(?<![a-zа-я0-9])(?:{whole})(?![a-zа-я0-9])"]))


X_WORDS = Words(
    "x х b black cross crosses first 1st p1 px player_?[1x] playerone player_one schwarz* kreuz noir* negr[ao]s? "
    "ner[oi] pret[ao]s? zwart svart* sort must musta* mustad mustade fekete sötét czarn* čern* čiern* křížek křížky "
    "kríž* krzyżyk* черн* чорн* крестик* đen siyah negru* meln*",
    "黑 黒 흑 先手 선수",
)
O_WORDS = Words(
    "o о w white nought noughts circle second 2nd p2 po player_?[2o] playertwo player_two weiss* kreis blanc* "
    "bianc* branc[ao]s? wit vit vitt vita hvid hvit valge* valko* valkea fehér világos biał* bíl* biel* kolečk* "
    "krúž* kółk* бел* біл* нолик* trắng beyaz alb albul balt*",
    "白 백 後手 后手 후수",
)
WINS = Words(
    "win wins won winner winning victory victorious gewinn* gewann gewonnen sieg* gagn* victoire vainqueur gana* "
    "gano victoria vinc* vint* vittoria venc* vitória wint winnaar vinner vann vinst vinder voitt* voitto võit* võid* "
    "nyer* győz* wygr* zwyci* vyhr* výhr* vítěz* zvítěz* víťaz* побед* выигр* перем* вигр* thắng kazan* câștig* uzvar*",
    "胜 勝 赢 贏 승리 승",
)
LOSES = Words(
    "lose loses lost loss loser resign* forfeit* verlier* verlor* aufgegeben gibt_auf perd* pierd* abandon* verliest "
    "förlor* kaot* hävis* veszt* przegr* podda* prohr* prehr* vzdal* проигр* поражен* сдал* програ* thua kaybet*",
    "负 負 败 敗 认输 認輸 输 輸 投了 기권 패배 패",
)
DRAWS = Words(
    "draw drawn tie tied jigo stalemate cat cats remis* remíz* unentschieden nul nulle égalité tablas empat* patta "
    "pareggio gelijk* oavgjor* uavgjort uafgjort viik viigi* tasapeli döntetlen ничь* нічия hòa berabere neizšķirts",
    "和棋 和局 平局 平手 引き分け 引分 ひきわけ 持碁 満局 滿局 무승부 비김",
)
MANNER = Words(
    "by on in at of for the a s is was has have game player side match result resignation time timeout forfeit foul "
    "points move moves five row connection forbidden agreement agreed full board default walkover "
    "hat durch für auf zeit aufgabe le les la las los il de des du del dei par por per temps tiempo "
    "за игра партия по времени фол фолу quân cờ",
    "方 棋 子 番 の が ち け り 利 了 中盘 中盤 中押し 超时 超時 時間切れ 时间 禁手 反則 获 獲 执 執 连五 五连 议 議 "
    "불계 시간 반칙 이 의",
)
"""Words that say how a game was won, or only join the others."""
