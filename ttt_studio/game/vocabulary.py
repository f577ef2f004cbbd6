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

    def place_in(self, text: str) -> int:
        """Returns where the first of these words stands in simplified text, or -1."""
        found = self._pattern.search(text)
        return found.start() if found else -1

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        whole = "|".join(simplified(word).replace("*", r"\w*") for word in self._spaced)
        return re.compile("|".join([*map(simplified, self._unspaced), rf"(?<![a-zа-я0-9])(?:{whole})(?![a-zа-я0-9])"]))


X_WORDS = Words(
    "x х b black cross crosses first 1st p1 px player_?[1x] playerone player_one schwarz* kreuz noir* negr[ao]s? "
    "ner[oi] pret[ao]s? zwart svart* sort must musta* mustad mustade fekete sötét czarn* čern* čiern* křížek křížky "
    "kríž* krzyżyk* черн* чорн* крестик* đen siyah negru* meln* "
    "juod* crni hitam",
    "黑 黒 흑 先手 선수 ดำ",
)
O_WORDS = Words(
    "o о w white nought noughts circle second 2nd p2 po player_?[2o] playertwo player_two weiss* kreis blanc* "
    "bianc* branc[ao]s? wit vit vitt vita hvid hvit valge* valko* valkea fehér világos biał* bíl* biel* kolečk* "
    "krúž* kółk* бел* біл* нолик* trắng beyaz alb albul balt* beli bijeli putih",
    "白 백 後手 后手 후수 ขาว",
)
WINS = Words(
    "win wins won winner winning victory victorious gewinn* gewann gewonnen sieg* gagn* victoire vainqueur gana* "
    "gano victoria vinc* vint* vittoria venc* vitória wint winnaar vinner vann vinst vinder voitt* voitto võit* võid* "
    "nyer* győz* wygr* zwyci* vyhr* výhr* vítěz* zvítěz* víťaz* побед* выигр* перем* вигр* thắng kazan* câștig* uzvar* "
    "laimėj* pobed* pobeđ* pobjed* menang",
    "先胜 先勝 必胜 必勝 胜 勝 赢 贏 승리 승 이겼다 이김 ชนะ",
)
LOSES = Words(
    "lose loses lost loss loser resign* forfeit* verlier* verlor* aufgegeben gibt_auf perd* pierd* abandon* verliest "
    "förlor* kaot* hävis* veszt* przegr* podda* prohr* prehr* vzdal* проигр* поражен* сдал* програ* thua kaybet* kalah",
    "认负 負 负 败 敗 认输 認輸 输 輸 投了 投子 弃权 棄権 超时 超時 時間切れ 禁手 反則 기권 패배 패",
)
DRAWS = Words(
    "draw drawn tie tied jigo stalemate cat cats remis* remíz* unentschieden nul nulle égalité tablas empat* patta "
    "pareggio gelijk* oavgjor* uavgjort uafgjort viik viigi* tasapeli döntetlen ничь* нічия hòa berabere neizšķirts "
    "lygiosios seri remi",
    "和棋 和局 打和 握手言和 平局 平手 引き分け 引分 ひきわけ 持碁 満局 滿局 무승부 비김",
)
MANNER = Words(
    "by on in at of for the a s is was has have game player side match result resignation time timeout forfeit foul "
    "points move moves five row connection forbidden agreement agreed full board default walkover "
    "it's ends ended double three four overline partie partida partita "
    "hat durch für auf zeit aufgabe le les la las los il de des du del dei par por per temps tiempo "
    "за игра партия по времени фол фолу quân cờ",
    "双方 方 棋 子 番 の が ち け り 利 了 中盘 中盤 中押し 时间 获得 获 獲 执 執 连五 五连 五連 议 議 "
    "三三 四四 长连 長連 불계 시간 반칙 이 의",
)
"""Words that say how a game was won, or only join the others."""
