"""From games to a file, in any format that can be written."""

from collections.abc import Sequence

from ttt_studio.errors import SaveError
from ttt_studio.formats.format import Written
from ttt_studio.formats.registry import formats
from ttt_studio.study import Study
from ttt_studio.text import quoted

WRITABLE = {each.endings[0]: each.name for each in formats() if each.write}
"""The name of each format that can be written, by its ending."""


def write_games(studies: Sequence[Study], ending: str) -> Written:
    """Returns a file of these games, and what it leaves out. Raises `SaveError` if the format cannot hold them."""
    for each in formats():
        if each.write and each.endings[0] == ending:
            return each.write(studies)
    raise SaveError(f"games are written as {', '.join(WRITABLE)}, not as {quoted(ending)}")
