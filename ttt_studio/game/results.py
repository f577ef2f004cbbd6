"""The one reader of results, as people and programs write them."""

import re
from functools import lru_cache

from ttt_studio.game.board import Result, Side, other
from ttt_studio.game.vocabulary import DRAWS, LOSES, MANNER, O_WORDS, WINS, X_WORDS, Words, simplified

RESULT_SPELLINGS: dict[Result, str] = {"x": "B+", "o": "W+", "draw": "0"}
"""As SGF has them."""

_LONGEST = 200
_LONGEST_ENDING = 60
_SEPARATORS = " \t\r\n,;"
_SCORES: dict[Result, str] = {
    "x": r"1(\.0)? ?[-:] ?0(\.0)?|2 ?[-:] ?0|\+ ?[:/] ?-|b ?\+.*|black ?\+.*|x ?\+.*",
    "o": r"0(\.0)? ?[-:] ?1(\.0)?|0 ?[-:] ?2|- ?[:/] ?\+|w ?\+.*|white ?\+.*|o ?\+.*",
    "draw": r"(1/2|0?[.,]5)( ?[-:] ?(1/2|0?[.,]5))|1/2|1 ?[-:] ?1|=|= ?[-:] ?=|0|d|draw|和|平",
}
_NO_RESULT = re.compile(
    r"|[-?*]+|void|unknown|none|null|nan|n/?a|unfinished|ongoing|in progress|playing|pending|未知|未完|неизвестно"
)
_SCORE_WITH_REMARK = re.compile(r"(.*?[\d+=-]) ?(?:\(.*\)|\{.*\}|[,;]? [^\W\d].*)")
_ONLY_A_SIDE = re.compile(r"(?:player |the |les? |las )?[a-zа-я]{1,9}(?: player| side)?|执.|..?[方棋番子]")  # noqa: RUF001
_HEADING = re.compile(r"^(?:result\w*|ergebnis|результат|итог|结果|結果|결과) ?[:=]? ?")
_CLAUSE_END = re.compile(r"[,;.。、]")
_AGAINST = re.compile(r"(?:\b(?:against|over|to|gegen|contre|contra)|[于於]) *$")
_BEATS = re.compile(r"\b(?:beats?|defeats|defeated|schlagt|besiegt) *$")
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
    if not plain:
        return None
    if x == o:
        x = o = ""
    if plain in (x, o):
        return "x" if plain == x else "o"
    # Names come before words, since the player called `Player 1` may have had O.
    return _from_score(plain) or _from_sentence(_with_sides(plain, x, o)) or _from_sentence(plain)


def named_side(text: str) -> Side | None:
    """Returns the side that `text` names, if it says nothing else, as with `Nero` or `White (O)`."""
    sides: dict[Side, Words] = {"x": X_WORDS, "o": O_WORDS}
    for side, words in sides.items():
        rest, is_named = words.take_from(simplified(text[:_LONGEST]))
        if is_named and not re.search(r"\w", rest):
            return side
    return None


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


def _with_sides(plain: str, x: str, o: str) -> str:
    """With each player's side in place of the name. The longer name goes first, in case it holds the other."""
    players = [(x, " x "), (o, " o ")] if len(x) > len(o) else [(o, " o "), (x, " x ")]
    for name, side in players:
        if (len(name) > 1 or not name.isascii()) and name in plain:
            before, _, after = plain.partition(name)
            if not re.search("[a-z0-9]", before[-1:] + after[:1]):
                plain = before + side + after
    return plain


def _bare(plain: str) -> str:
    """Without a heading, and without the punctuation around it."""
    plain = _HEADING.sub("", plain).strip(" \"'!。").removesuffix(".").strip()
    return plain[1:-1].strip() if plain[:1] + plain[-1:] in ("()", "[]", "{}") else plain


@lru_cache(maxsize=1 << 12)
def _from_score(plain: str) -> Result | None:
    plain = _bare(plain)
    with_remark = _SCORE_WITH_REMARK.fullmatch(plain)
    for result, scores in _SCORES.items():
        if re.fullmatch(scores, plain):
            return result
        if with_remark and len(with_remark[1]) > 1 and re.fullmatch(scores, with_remark[1]):
            return result
    return None


@lru_cache(maxsize=1 << 12)
def _from_sentence(plain: str) -> Result | None:
    """A sentence that names both sides is taken in two parts, as in `black wins, white resigned`."""
    if result := _from_words(plain):
        return result
    places = X_WORDS.place_in(plain), O_WORDS.place_in(plain)
    if min(places) < 0:
        return None
    clause_end = _CLAUSE_END.search(plain, min(places), max(places))
    middle = clause_end.end() if clause_end else max(places)
    first, second = plain[:middle], plain[middle:]
    if not named_side(second):
        result = _from_words(first)
        return result if result == _from_words(second) else None
    if beats := _BEATS.search(first):
        return named_side(first[: beats.start()])
    # With two verbs, as in `loser black winner white`, one of them is not the first side's.
    verbs = [words for words in (WINS, LOSES) if words.place_in(first) >= 0]
    if len(verbs) != 1:
        return None
    return _from_words(_AGAINST.sub("", first))


@lru_cache(maxsize=1 << 12)
def _from_words(plain: str) -> Result | None:
    """Every word must be known, so that `black did not win` is not taken for `black` and `win`."""
    plain = _bare(plain)
    rest = re.sub(r"\(.*\)|(?<=[a-z])(?=wins?$|won$)|(?<=^winner)", " ", plain)
    rest, draws = DRAWS.take_from(rest)
    rest, names_x = X_WORDS.take_from(rest)
    rest, names_o = O_WORDS.take_from(rest)
    rest, wins = WINS.take_from(rest)
    rest, loses = LOSES.take_from(rest)
    rest, has_manner = MANNER.take_from(rest)
    if re.search(r"[^\W\d]|\?", rest) or (re.search(r"\d", rest) and not has_manner):
        return None
    if draws:
        return None if names_x or names_o or wins or loses else "draw"
    if names_x == names_o:
        return None
    # A side and a manner with no verb, as in `black timeout` or `black to move`, could be either's win.
    if has_manner and not (wins or loses or _ONLY_A_SIDE.fullmatch(plain)):
        return None
    side: Side = "x" if names_x else "o"
    return other(side) if loses and not wins else side
