"""Changing what is shown, and how."""

from ttt_studio.workbench.actions.registry import Group
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.mode import Effect

action = Group("View", Effect.HARMLESS)


@action("Show or hide values", "v", effect=Effect.REVEALS)
def values(bench: Workbench) -> None:
    bench.view.values = not bench.view.values
    bench.say("Values are shown." if bench.view.values else "Values are hidden.")


@action("Show or hide move numbers", "#")
def numbers(bench: Workbench) -> None:
    bench.view.numbers = not bench.view.numbers


@action("Switch between the map and the list of lines", "L")
def lines(bench: Workbench) -> None:
    bench.view.outline = "map" if bench.view.outline == "lines" else "lines"


@action("Give the map the whole screen, or stop", "M")
def whole_map(bench: Workbench) -> None:
    bench.view.outline = "map" if bench.view.outline == "whole map" else "whole map"


@action("Join symmetric positions on the map, or stop", "=")
def symmetry(bench: Workbench) -> None:
    bench.view.symmetric = not bench.view.symmetric
    bench.say(f"Turned and flipped positions are {'joined' if bench.view.symmetric else 'kept apart'}.")


@action("Fold or unfold from here", "f", effect=Effect.REVEALS)
def fold(bench: Workbench) -> None:
    bench.place.folds ^= {bench.place.line}


@action("Turn the board")
def turn(bench: Workbench) -> None:
    bench.place.grid = tuple(zip(*reversed(bench.place.grid), strict=True))


@action("Flip the board")
def flip(bench: Workbench) -> None:
    bench.place.grid = tuple(row[::-1] for row in bench.place.grid)


@action("Choose the pane to scroll", "tab")
def next_pane(bench: Workbench) -> None:
    bench.host.choose_next_pane()


@action("Scroll the notes, or the chosen pane, down", "pagedown")
def notes_down(bench: Workbench) -> None:
    bench.host.scroll_pane(+1)


@action("Scroll the notes, or the chosen pane, up", "pageup")
def notes_up(bench: Workbench) -> None:
    bench.host.scroll_pane(-1)


@action("Switch between the dark and light themes")
def theme(bench: Workbench) -> None:
    bench.host.switch_theme()
