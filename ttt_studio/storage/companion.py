"""How a companion follows its original.

A companion records the original's games as they were when it was last saved. With that base, the three-way merge
tells what the original has changed since from what was edited in the companion.
"""

import json
import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ttt_studio import limits
from ttt_studio.errors import StudioError
from ttt_studio.formats import ReadOptions
from ttt_studio.formats.sgf import write_sgf
from ttt_studio.game import Rules
from ttt_studio.storage.contents import Contents, contents_of
from ttt_studio.storage.files import read_bytes
from ttt_studio.study.collection import Games
from ttt_studio.study.following import follow, follow_without_base

_PROPERTY = re.compile(rb"TTO\[(eA[\w+/=\s]+)\]")
_GAME_START = b"(;"


class Base(NamedTuple):
    """The original as a companion last saw it. Its games and its text are each worked out only if they are needed."""

    digest: str
    """Of the original's bytes."""
    options: ReadOptions
    """Those that it was read with."""
    games: Callable[[], Games | None]
    """Under the keys that they have in the companion. None if they cannot be read."""
    packed: Callable[[], bytes]

    @staticmethod
    def of(games: Games, digest: str, options: ReadOptions) -> "Base":
        def packed() -> bytes:
            stated = {name: str(value) for name, value in options._asdict().items() if value}
            if options.rules:
                stated["rules"] = options.rules.spelling
            text = json.dumps({"digest": digest, "options": stated}) + "\n" + write_sgf(games.values())
            return b64encode(zlib.compress(text.encode(), level=1))

        return Base(digest, options, lambda: games, cache(packed))


def with_base(sgf: bytes, base: Base | None) -> bytes:
    """Returns the SGF with the base as a property of its first game."""
    if base is None:
        return sgf
    end_of_header = sgf.index(b"]", sgf.index(b"TTV[")) + 1
    return sgf[:end_of_header] + b"TTO[" + base.packed() + b"]" + sgf[end_of_header:]


def without_base(data: bytes, rules: Rules | None) -> tuple[bytes, Base | None]:
    """Returns a file's bytes without the base, and the base if there is a sound one. `rules` replace assumed ones."""
    found = _PROPERTY.search(data) if data.startswith(_GAME_START) else None
    if not found:
        return data, None
    try:
        text = zlib.decompressobj().decompress(b64decode(found[1]), limits.FILE_BYTES)
        first_line, _, sgf = text.partition(b"\n")
        fields = json.loads(first_line)
        stated = {name: str(value) for name, value in fields["options"].items()}
        spelling = stated.pop("rules", None)
        options = ReadOptions(Rules.parse(spelling) if spelling else None, **stated)  # type: ignore[arg-type]
        digest = str(fields["digest"])
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, zlib.error, StudioError):
        return data, None

    def games() -> Games | None:
        try:
            return contents_of(Path("base.sgf"), sgf, ReadOptions(rules)).games
        except StudioError:
            return None

    return data[: found.start()] + data[found.end() :], Base(digest, options, cache(games), lambda: found[1])


class Original(NamedTuple):
    """A file that stays untouched, as read at one moment."""

    path: Path
    options: ReadOptions
    digest: str
    contents: Contents

    @staticmethod
    def read(path: Path, options: ReadOptions, data: bytes | None = None) -> "Original":
        """Raises `ReadError` if the file holds no game."""
        data = read_bytes(path) if data is None else data
        return Original(path, options, sha256(data).hexdigest()[:16], contents_of(path, data, options))

    def as_base(self, games: Games) -> Base:
        return Base.of(games, self.digest, self.options)

    def followed(self, edited: Games, base: Base | None, companion: Path) -> tuple[Games, Base]:
        """Returns the edited games with this version's changes, and the base that they then have."""
        if base and base.digest == self.digest and base.options == self.options:
            return edited, base
        base_games = base.games() if base else None
        if base_games is None:
            games, base_games = follow_without_base(edited, self.contents.games, _is_older(self.path, companion))
        else:
            games, base_games = follow(base_games, edited, self.contents.games)
        return games, self.as_base(base_games)


def _is_older(first: Path, second: Path) -> bool:
    try:
        return first.stat().st_mtime_ns < second.stat().st_mtime_ns
    except OSError:
        return False
