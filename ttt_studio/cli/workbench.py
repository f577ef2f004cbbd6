"""Opening the workbench, on a file or on live games."""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from ttt_studio import storage
from ttt_studio.cli.launch import run_workbench
from ttt_studio.cli.options import Db, GameNumber, OptionalOutput, Port, Reading
from ttt_studio.cli.output import UsageError, notice
from ttt_studio.cli.thinking import Thinking
from ttt_studio.errors import ReadError
from ttt_studio.storage import places
from ttt_studio.storage.files import STANDARD_INPUT

if TYPE_CHECKING:
    from ttt_studio.live.feed import Feed


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class WorkbenchFlags:
    db: Db = None
    overlay: Annotated[bool, Parameter(help="Serve the board as a page for streaming.", show_default=False)] = False
    overlay_port: Annotated[Port, Parameter(help="That page's port on this machine.")] = 8001

    def run(
        self,
        file: "storage.StudyFile | None",
        key: str | None,
        reading: Reading,
        thinking: Thinking,
        feed: "Feed | None" = None,
    ) -> int:
        from ttt_studio.workbench.controls import Launch

        settings, options = thinking.settings, reading.options
        return run_workbench(Launch(file, key, settings, options, self.db, feed, self.overlay, self.overlay_port))


def _take_keys_from_terminal() -> None:
    """For when the games came through a pipe. If there is no terminal, the workbench says so."""
    with suppress(OSError):
        os.dup2(os.open("CONIN$" if sys.platform == "win32" else "/dev/tty", os.O_RDWR), sys.stdin.fileno())


def workbench(
    file: Path | None = None,
    /,
    *,
    game: GameNumber = None,
    flags: WorkbenchFlags = WorkbenchFlags(),
    reading: Reading = Reading(),
    thinking: Thinking = Thinking(),
) -> int:
    """Open the workbench.

    Parameters
    ----------
    file
        A study or any record, or the name of a sample. Without one, the workbench offers a choice.
    """
    opened = storage.StudyFile.open(file, reading.options) if file else None
    if file == STANDARD_INPUT:
        _take_keys_from_terminal()
    return flags.run(opened, opened.game(game).key if opened else None, reading, thinking)


def watch(
    target: Annotated[str, Parameter(name="URL|FILE|FOLDER")],
    /,
    *,
    output: OptionalOutput = None,
    flags: WorkbenchFlags = WorkbenchFlags(),
    reading: Reading = Reading(),
    thinking: Thinking = Thinking(),
) -> int:
    """Open the workbench on live games. To publish notes, put a commentator's token in TTT_STUDIO_TOKEN.

    Parameters
    ----------
    target
        A tournament server, or what a referee program is writing.
    output
        The study for your what-ifs and notes. By default it is in your studies folder.
    """
    from ttt_studio.live.client import Client, is_url
    from ttt_studio.live.file_feed import FileFeed
    from ttt_studio.live.server_feed import ServerFeed

    feed: Feed
    if is_url(target):
        feed = ServerFeed(Client(target, os.environ.get("TTT_STUDIO_TOKEN", "")))
        notes = output or places.watching_path(feed.name)
    else:
        path = Path(target)
        if not path.exists():
            raise ReadError(f"{target}: no such file or folder")
        notes = output or places.watching_path(str(path.resolve()))
        if notes.resolve() == path.resolve():
            raise UsageError("your notes need a file of their own, since the referee is writing this one")
        feed = FileFeed(path, reading.options, ignoring=notes)
    file = storage.StudyFile.open(notes) if notes.exists() else storage.StudyFile.blank(notes, [])
    status = flags.run(file, None, reading, thinking, feed)
    if file.path.exists():
        notice(f"The games and your notes are in {file.path}")
    return status
