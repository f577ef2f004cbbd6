"""Results go to standard output; notices and problems to standard error."""

import json
import sys
from collections.abc import Mapping

from ttt_studio.text import printable

OK, REFUSED, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130


class UsageError(Exception):
    """The flags make no sense together."""


def say(text: str = "") -> None:
    encoding = sys.stdout.encoding or "utf-8"
    print(printable(text).encode(encoding, "replace").decode(encoding))


def say_json(fields: Mapping[str, object]) -> None:
    print(json.dumps(fields))


def notice(text: str) -> None:
    print(printable(text), file=sys.stderr)


def complain(text: str) -> None:
    notice(f"ttt-studio: {text}")
