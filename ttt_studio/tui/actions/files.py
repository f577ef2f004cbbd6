"""New games, opening files and saving elsewhere."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ttt_studio.errors import StudioError
from ttt_studio.game import Line, Rules
from ttt_studio.game.rules import OPTIONS
from ttt_studio.settings import ensure_settings_file
from ttt_studio.storage import StudyFile, places
from ttt_studio.study import Study
from ttt_studio.study.captions import title
from ttt_studio.text import printable
from ttt_studio.tui.actions.registry import Choice, Group, ask, pick

if TYPE_CHECKING:
    from ttt_studio.tui.workbench import Workbench

action = Group("Files")
_RULES_HINT = f"Such as 5x4k4; after commas: {' '.join(OPTIONS)}"
_PRESETS = {
    "Tic-tac-toe": "3x3k3",
    "Misère tic-tac-toe: three in a row loses": "3x3k3,misere",
    "4×4, three in a row": "4x4k3",
    "4×4, four in a row": "4x4k4",
    "5×5, four in a row": "5x5k4",
    "Gomoku": "15x15k5",
    "Gomoku on 20×20": "20x20k5",
    "Standard gomoku: exactly five": "15x15k5,exact",
    "Renju": "15x15k5,renju",
    "Caro": "15x15k5,caro",
}


@action("Open a sample, a recent study or a file", "o")
def open_study(bench: Workbench) -> None:
    recent = [path for path in places.recent_files() if not places.is_sample(path)]
    choices = [
        *(Choice(path.name, f"recent · {path.parent.name}", partial(bench.open_path, path)) for path in recent),
        *(Choice(_sample_title(path), "sample", partial(bench.open_path, path)) for path in places.samples()),
        Choice("New game…", "", partial(new_game, bench)),
        Choice("Open a file…", "", partial(ask, bench, "Open", lambda path: bench.open_path(Path(path)))),
    ]
    pick(bench, "Open", choices)


def _sample_title(path: Path) -> str:
    try:
        return title(StudyFile.open(path).game()) or path.stem
    except StudioError:
        return path.stem  # Opening it will say what is wrong.


@action("New game, of any size and rules", "ctrl+n")
def new_game(bench: Workbench) -> None:
    def begin(rules: str) -> None:
        _begin(bench, Line.start(rules))

    custom = Choice("Another size or rules…", "", partial(ask, bench, "Rules", begin, hint=_RULES_HINT))
    pick(bench, "New game", [*(Choice(name, each, partial(begin, each)) for name, each in _PRESETS.items()), custom])


@action("Set up a position")
def set_up(bench: Workbench) -> None:
    from ttt_studio.tui.entries.setup import Setup

    bench.open_entry(Setup(bench, partial(_begin, bench)))


def _begin(bench: Workbench, start: Line) -> None:
    bench.session.sync()
    bench.open_file(StudyFile.blank(places.unused_study_path(), [Study.of(start)]))
    bench.say(f"Saves itself as {bench.session.file.path}")


@action("Switch the assumed rules")
def switch_rules(bench: Workbench) -> None:
    session = bench.session
    if not session.study.assumed:
        raise StudioError(f"the file states its rules, {session.study.rules}; start a new game for others")

    def reread(spelling: str) -> None:
        options = session.file.options._replace(rules=Rules.parse(spelling))
        bench.open_path(session.file.origin, options, session.study.key)

    ask(bench, "Assume", reread, str(session.study.rules), _RULES_HINT)


@action("Save as", "ctrl+s")
def save_as(bench: Workbench) -> None:
    session = bench.session

    def save(name: str) -> None:
        path = Path(name if name.lower().endswith(".sgf") else f"{name}.sgf").expanduser()
        session.sync()
        session.editor.save_as(path)
        places.remember(path)
        bench.say(f"Now saving to {path.resolve()}")

    ask(bench, "Save as", save, f"{session.file.origin.stem}-copy.sgf", "Edits save themselves; this goes on in a copy")


@action("Settings: show where the file is")
def settings(bench: Workbench) -> None:
    words = f"Author, theme, marks and keys are set in {ensure_settings_file()}"
    bench.notify(printable(words), markup=False, timeout=20)


@action("Quit", "q", in_quiz=True)
def quit(bench: Workbench) -> None:
    bench.app.exit()
