"""Putting another file on the workbench."""

from pathlib import Path

from ttt_studio.errors import StudioError
from ttt_studio.formats import ReadOptions
from ttt_studio.storage import StudyFile
from ttt_studio.workbench.advice import advised
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.modes.broadcasting import Broadcasting
from ttt_studio.workbench.modes.recording import Recording
from ttt_studio.workbench.session import Session

_MOST_SHOWN = 3


def open_path(bench: Workbench, path: Path, options: ReadOptions | None = None, key: str | None = None) -> None:
    """Raises `StudioError` if the file cannot be read, and then the open one stays."""
    bench.session.save()  # It may be the same file.
    file = StudyFile.open(path, options or bench.options)
    open_file(bench, file, key if key in file.games else None)


def open_file(bench: Workbench, file: StudyFile, key: str | None = None) -> None:
    """Raises `SaveError` if the open file's edits could be saved nowhere, and then it stays."""
    rescue = bench.session.secure()
    if rescue:
        bench.warn(rescue)
    bench.end(*(type(mode) for mode in bench.modes if not isinstance(mode, Broadcasting)))
    bench.session.editor.close()
    bench.session = Session(file, bench.settings.author, key)
    greet(bench)


def greet(bench: Workbench) -> None:
    """Takes up the file that was just opened, and tells of anything odd in it."""
    file = bench.session.file
    bench.begin(Recording(bench))
    tell_oddities(bench, list(file.problems.values()), list(file.remarks.values()))


def tell_oddities(bench: Workbench, problems: list[StudioError], remarks: list[str]) -> None:
    """Problems are what could not be read, and remarks what was read but is odd."""
    if problems:
        bench.warn(_first_few([advised(problem) for problem in problems]))
    if remarks:
        bench.host.announce(_first_few(remarks))


def _first_few(lines: list[str]) -> str:
    shown = lines[:_MOST_SHOWN]
    if len(lines) > _MOST_SHOWN:
        shown.append(f"and {len(lines) - _MOST_SHOWN:,} more")
    return "\n".join(shown)
