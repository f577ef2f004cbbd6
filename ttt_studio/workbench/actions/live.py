"""Following live games, sharing commentary on them, and the overlay."""

from ttt_studio.errors import NotationError, StudioError
from ttt_studio.text import quoted
from ttt_studio.workbench.actions.registry import Group
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.dialogs import Prompt
from ttt_studio.workbench.mode import Effect
from ttt_studio.workbench.modes.broadcasting import Broadcasting
from ttt_studio.workbench.modes.watching import Watching

action = Group("Live games and streaming", Effect.EDITS)
_HIGHEST_PORT = 65_535


def _watching(bench: Workbench) -> Watching:
    watching = bench.mode(Watching)
    if watching is None:
        raise StudioError("this is for live games, which ttt-studio watch opens")
    return watching


@action("Back to the live position", "l")
def go_live(bench: Workbench) -> None:
    _watching(bench).show(bench.session.study.key)


@action("The wall of live games", "W")
def wall(bench: Workbench) -> None:
    _watching(bench).shows_wall = True


@action("Publish this line and your comment on it", "S")
def share(bench: Workbench) -> None:
    watcher, session = _watching(bench).watcher, bench.session
    key, line, own = session.study.key, session.line, session.own_comment
    watcher.check_can_publish(key)

    def publish() -> str:
        try:
            return watcher.publish(key, line, own.text if own else "")
        except StudioError as error:
            raise error.within("Not published") from None

    bench.in_background(publish, lambda author: bench.say(f"Published as {author}."))


@action("Start the overlay for streaming, or stop it", effect=Effect.HARMLESS)
def overlay(bench: Workbench) -> None:
    broadcasting = bench.mode(Broadcasting)
    if broadcasting is None:
        return

    def start_on(port: str) -> None:
        if not port.isdecimal() or len(port) > 5 or int(port) > _HIGHEST_PORT:
            raise NotationError(f"{quoted(port)} is no port; a port is a number up to {_HIGHEST_PORT}")
        broadcasting.port = int(port)
        broadcasting.start()

    if broadcasting.url:
        broadcasting.stop()
        bench.say("The overlay has stopped, and its pages are blank.")
        return
    try:
        broadcasting.start()
    except StudioError as error:
        bench.dialog = Prompt("Overlay on port", start_on, str(broadcasting.port + 1), str(error))
