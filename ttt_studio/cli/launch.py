"""Running the workbench in the terminal. Nothing here needs the parser of flags, which would slow a plain launch."""

import gc
import io
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from ttt_studio import storage
from ttt_studio.cli.output import OK, REFUSED, UsageError, complain
from ttt_studio.settings import load_settings

if TYPE_CHECKING:
    from ttt_studio.workbench.controls import Launch


def open_plainly(path: Path | None) -> int:
    """Returns the exit status of `ttt-studio [FILE]`, given no flags."""
    from ttt_studio.workbench.controls import Launch

    return run_workbench(Launch(storage.StudyFile.open(path) if path else None, settings=load_settings()))


def run_workbench(launch: "Launch") -> int:
    """Returns the exit status. Raises `UsageError` if there is no terminal."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError("the workbench needs a terminal; in a script, use show, fork or export")
    # At Textual's 60, a key that follows news would wait up to a whole frame. No frame is drawn while nothing changes.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    from ttt_studio.tui import Studio

    # Textual writes to these streams, and a board is not to be had in an encoding such as cp1252.
    for stream in (sys.__stdout__, sys.__stderr__):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    app = Studio(launch, when_painted=_collect_in_small_steps)
    app.run()
    for warning in app.bench.parting_words:
        complain(warning)
    return app.return_code or (REFUSED if app.bench.parting_words else OK)


def _collect_in_small_steps() -> None:
    """Each frame leaves Textual's rows behind as cycles, and collecting many frames' at once would hold up a key."""
    gc.freeze()  # What has been loaded, a large study perhaps, need never be walked.
    gc.set_threshold(2_000, 10, 1_000)
