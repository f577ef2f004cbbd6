"""Opening the workbench."""

import gc
import os
import sys
from contextlib import suppress
from pathlib import Path

from ttt_studio.cli.options import Db, GameNumber, Reading
from ttt_studio.cli.output import OK, REFUSED, UsageError, complain
from ttt_studio.cli.thinking import Thinking
from ttt_studio.storage import StudyFile
from ttt_studio.storage.files import STANDARD_INPUT


def workbench(
    file: Path | None = None,
    /,
    *,
    game: GameNumber = None,
    db: Db = None,
    reading: Reading = Reading(),
    thinking: Thinking = Thinking(),
) -> int:
    """Open the workbench.

    Parameters
    ----------
    file
        A study, or the name of a sample. Without one, the workbench offers a choice.
    """
    settings, options = thinking.settings, reading.options
    opened = StudyFile.open(file, options) if file else None
    key = opened.game(game).key if opened else None
    if file == STANDARD_INPUT:
        with suppress(OSError):  # The games came through the pipe; the keys come from the terminal.
            os.dup2(os.open(os.ctermid(), os.O_RDONLY), sys.stdin.fileno())
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError("the workbench needs a terminal; in a script, use show, fork or export")

    from ttt_studio.tui import Studio

    app = Studio(opened, key, settings, options, db)
    gc.freeze()  # Or a full collection would now and then walk a large study between two keys.
    app.run()
    for warning in app.parting_words:
        complain(warning)
    return app.return_code or (REFUSED if app.parting_words else OK)
