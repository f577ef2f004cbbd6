"""Starting the workbench, and the user's three ways in: a key, a click and a paste."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import ttt_studio.workbench.panels  # noqa: F401 - each panel registers the action that opens it
from ttt_studio.formats import ReadOptions
from ttt_studio.settings import Settings
from ttt_studio.storage import StudyFile, places
from ttt_studio.study import Study
from ttt_studio.workbench.actions.clipboard import take_pasted
from ttt_studio.workbench.actions.files import open_study
from ttt_studio.workbench.actions.registry import ACTIONS, run
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.host import Host
from ttt_studio.workbench.keymap import Keymap
from ttt_studio.workbench.modes.broadcasting import OVERLAY_PORT, Broadcasting
from ttt_studio.workbench.modes.watching import Watching
from ttt_studio.workbench.opening import greet
from ttt_studio.workbench.playing import play_digit
from ttt_studio.workbench.session import Session

if TYPE_CHECKING:
    from ttt_studio.live.feed import Feed


@dataclass(frozen=True)
class Launch:
    """What the workbench is started with."""

    file: StudyFile | None = None
    key: str | None = None
    """The game of the file to show first."""
    settings: Settings = field(default_factory=Settings)
    options: ReadOptions = field(default_factory=ReadOptions)
    archive: str | None = None
    feed: "Feed | None" = None
    """Live games to follow, into `file`."""
    overlay: bool = False
    overlay_port: int = OVERLAY_PORT


def keymap_for(settings: Settings) -> Keymap:
    return Keymap({name: action.keys for name, action in ACTIONS.items()}, settings.keys)


def build(launch: Launch, host: Host) -> Workbench:
    """Returns a workbench that does nothing until `start`. Raises `ReadError` if the settings are wrong."""
    settings = launch.settings
    keymap = keymap_for(settings)
    file = launch.file or StudyFile.blank(places.unused_study_path(), [Study.new(launch.options.rules or "tictactoe")])
    session = Session(file, settings.author, launch.key, is_live=launch.feed is not None)
    return Workbench(host, session, settings, keymap, launch.options, launch.archive)


def start(bench: Workbench, launch: Launch) -> None:
    """Begins all that needs the host to be running."""
    bench.start_saving()
    broadcasting = Broadcasting(bench, launch.overlay_port)
    bench.begin(broadcasting)
    bench.perform(lambda: greet(bench))
    if launch.feed is not None:
        bench.begin(Watching(bench, launch.feed))
    elif launch.file is None:
        bench.perform(lambda: open_study(bench))
    if launch.overlay:
        bench.perform(broadcasting.start)


def press(bench: Workbench, key: str, character: str | None = None) -> None:
    """A key pressed while no dialog is open."""
    name = bench.keymap.action_for(key, character)
    if name is not None:
        bench.message = ""
        bench.perform(lambda: run(bench, name))
    elif character is not None and character.isdecimal():
        click(bench, lambda: play_digit(bench, int(character)))
    else:
        click(bench, lambda: None)  # It has no action, but it still stops autoplay.


def click(bench: Workbench, action: Callable[[], object]) -> None:
    """Something that the user did which is no named action."""

    def offer_to_modes() -> None:
        if not any(mode.take_action("") for mode in list(bench.modes)):
            action()

    bench.message = ""
    bench.perform(offer_to_modes)


def paste(bench: Workbench, text: str) -> None:
    click(bench, lambda: take_pasted(bench, text))
