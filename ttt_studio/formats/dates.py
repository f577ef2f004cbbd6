"""Dates as people write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import Literal

from ttt_studio.errors import NotationError, Remedy
from ttt_studio.study import Study
from ttt_studio.text import quoted

DateOrder = Literal["dmy", "mdy"]

# A list or a range of dates stands for its first. What is unknown may be written as ?? or 00.
_END = r"(?:[-./](?:\?\?|00))*\s*(?:$|[,;~–]|\.\.|- |to )"
_YEAR_FIRST = re.compile(rf"(\d{{4}})\s*[-./年년]\s*(\d\d?)(?:\s*[-./月월]\s*(?!00)(\d\d?)(?!\d)|[月월]?{_END})")
_YEAR_ALONE = re.compile(rf"(\d{{4}})[年년]?{_END}")
_YEAR_LAST = re.compile(r"(\d\d?)\s*([-./])\s*(\d\d?)\s*\2\s*(\d{4}|\d\d)\b")
_COMPACT = re.compile(r"(\d{4}|\d\d(?=\d{4}[-_T]\d{6}))(\d\d)(\d\d)(?:$|[-_T ])")
_CLOCK = re.compile(r"(?<![\d:+-])(\d\d?)(:\d\d(?::\d\d)?)(?:\s?([ap])\.?m)?", re.IGNORECASE)
_COMPACT_TIME = re.compile(r"\d{6,8}[-_T ](\d\d)(\d\d)(\d\d)")
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def date_order(texts: Iterable[str]) -> DateOrder | None:
    """Returns whether the day or the month comes first, if some date here can be read only one way."""
    orders: set[DateOrder] = set()
    for match in filter(None, (_YEAR_LAST.match(text.strip()) for text in texts)):
        if int(match[1]) > 12:
            orders.add("dmy")
        elif int(match[3]) > 12:
            orders.add("mdy")
    return orders.pop() if len(orders) == 1 else None


@lru_cache(maxsize=1 << 12)
def iso_date(text: str, order: DateOrder | None = None) -> str | None:
    """Returns `2024-04-25`, or as much as is given, or None for no date. Raises `NotationError` if ambiguous."""
    text = text.strip()
    try:
        if match := _YEAR_ALONE.match(text):
            return match[1]
        if match := _YEAR_FIRST.match(text) or _COMPACT.match(text):
            whole = _date(match[1], match[2], match[3] or "1")
            return whole if match[3] else whole[:7]
        if match := _YEAR_LAST.match(text):
            return _from_year_last(match, date_order([text]) or order)
        return _from_number(text) if re.fullmatch(r"[\d.]+", text) else _from_words(text)
    except NotationError:
        raise
    except (ValueError, OverflowError):
        return None


def time_of_day(text: str) -> str:
    """Returns the time that follows a date, as `10:31:07` or `10:31`. Midnight stands for none, and gives nothing."""
    time = ""
    if clock := _CLOCK.search(text):
        hour = int(clock[1])
        if clock[3]:
            hour = hour % 12 + (12 if clock[3].lower() == "p" else 0)
        time = f"{hour:02}{clock[2]}"
    elif compact := _COMPACT_TIME.match(text):
        time = ":".join(compact.groups())
    elif instant := _unix_time(text):
        time = f"{instant:%H:%M:%S}"
    return time if time.strip("0:") else ""


def required_date(text: str | None) -> str:
    """Returns a filter's date in ISO spelling, or nothing if it is empty. Raises `NotationError` if it is unclear."""
    text = (text or "").strip()
    if not text:
        return ""
    with suppress(NotationError):
        if iso := iso_date(text):
            return iso
    raise NotationError(f"{quoted(text)} is no clear date; write it as 2024-04-25, 2024-04 or 2024")


def date_of(study: Study) -> str | None:
    """Returns the game's date, in ISO spelling if that is certain, and else as the record has it."""
    if text := study.root.text("date"):
        with suppress(NotationError):
            return iso_date(text) or text
    return text or None


def _from_year_last(match: re.Match[str], order: DateOrder | None) -> str:
    first, mark, second, year = match.groups()
    if order == "mdy":
        return _date(year, first, second)
    # Nobody who writes dates with dots puts the month first.
    if order == "dmy" or mark == "." or int(first) == int(second):
        return _date(year, second, first)
    raise NotationError(f"the date {quoted(match.string)} is ambiguous", Remedy("dates", ("dmy", "mdy")))


def _date(year: str, month: str, day: str) -> str:
    century = 0
    if len(year) == 2:
        century = 2000 if int(year) < 70 else 1900
    return date(century + int(year), int(month), int(day)).isoformat()


def _from_number(text: str) -> str | None:
    """A spreadsheet's day number, or Unix time in seconds or milliseconds."""
    if len(text.partition(".")[0]) == 5:
        return (_SPREADSHEET_EPOCH + timedelta(int(float(text)))).isoformat()
    instant = _unix_time(text)
    return instant.date().isoformat() if instant else None


def _unix_time(text: str) -> datetime | None:
    found = re.fullmatch(r"([0-9]{10})(?:[0-9]{3})?(?:\.[0-9]*)?", text)
    return datetime.fromtimestamp(int(found[1]), UTC) if found else None


def _from_words(text: str) -> str | None:
    from dateutil.parser import parse

    # What the text leaves out comes from the default, and so differs between the two.
    one, other = (parse(text[:100], default=datetime(n, n, n), ignoretz=True).date() for n in (1, 3))
    return one.isoformat() if one == other else None
