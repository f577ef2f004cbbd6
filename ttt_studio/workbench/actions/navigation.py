"""Moving about, which changes nothing."""

from collections.abc import Iterator
from functools import partial

from ttt_studio.errors import NotationError
from ttt_studio.game import Line
from ttt_studio.text import counted, quoted
from ttt_studio.workbench.actions.registry import Group
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.dialogs import Choice, Picker, Prompt, holds_words
from ttt_studio.workbench.mode import Effect
from ttt_studio.workbench.modes.autoplay import Autoplay
from ttt_studio.workbench.modes.comparing import Comparing, other_lines

action = Group("Move about", Effect.REVEALS)
_MOVES_SHOWN = 8


@action("Step back", "left", effect=Effect.HARMLESS)
def back(bench: Workbench) -> None:
    bench.scrubber.go_to_ply(bench.scrubber.ply - 1)


@action("Step forward", "right", effect=Effect.HARMLESS)
def forward(bench: Workbench) -> None:
    place = bench.place
    place.cursor = place.cursor.onward(place.graph)


@action("Go to the start", "home", effect=Effect.HARMLESS)
def start(bench: Workbench) -> None:
    bench.scrubber.go_to_ply(0)


@action("Go to the end of the line", "end")
def end(bench: Workbench) -> None:
    place = bench.place
    place.cursor = place.cursor.to_end(place.graph)


@action("The line above", "up")
def previous_line(bench: Workbench) -> None:
    _change_line(bench, -1)


@action("The line below", "down")
def next_line(bench: Workbench) -> None:
    _change_line(bench, +1)


def _change_line(bench: Workbench, step: int) -> None:
    """As the map draws the lines, or as the list has them."""
    place = bench.place
    if bench.view.outline == "lines":
        place.cursor = place.cursor.to_sibling(place.study, step)
        return
    line = bench.map_plan.step(place.line.ply, down=step > 0)
    if line is not None:
        place.go(line)


@action("Previous fork", "shift+left")
def previous_fork(bench: Workbench) -> None:
    place = bench.place
    place.cursor = place.cursor.to_fork(place.study, -1)


@action("Next fork", "shift+right")
def next_fork(bench: Workbench) -> None:
    place = bench.place
    place.cursor = place.cursor.to_fork(place.study, +1)


@action("Take the other way into the last join", "j")
def other_way(bench: Workbench) -> None:
    place = bench.place
    cursor = place.cursor.other_way(place.graph)
    if cursor == place.cursor:
        bench.say("No other line joins this one so far.")
    place.cursor = cursor


@action("Jump to the next twin", "t")
def twin(bench: Workbench) -> None:
    line = bench.place.graph.next_twin(bench.place.line)
    if line is None:
        bench.say("No other line reaches this position.")
    else:
        bench.place.go(line)


@action("Back to the played line", "escape", effect=Effect.HARMLESS)
def back_to_game(bench: Workbench) -> None:
    bench.host.clear_notifications()
    place, view = bench.place, bench.view
    if view.outline == "whole map":
        view.outline = "map"
    elif view.pointed is not None and view.pointed.parent == place.line:
        view.pointed = None
    else:
        place.cursor = place.cursor.to_game(place.study)


@action("Toggle between the game and the last what-if", "z")
def toggle(bench: Workbench) -> None:
    if not bench.place.toggle():
        bench.say("You have not been in a what-if of this game yet.")


@action("Go to a move by its number", ":")
def go_to_move(bench: Workbench) -> None:
    scrubber = bench.scrubber

    def go(text: str) -> None:
        last = scrubber.route[-1].ply
        if text not in map(str, range(last + 1)):
            raise NotationError(f"{quoted(text)} is no move of this line, which has {counted(last, 'move')}")
        scrubber.go_to_ply(int(text))

    advice = f"From 0 to {scrubber.route[-1].ply}, on the line that you are following"
    bench.dialog = Prompt("Go to move", go, advice=advice)


@action("Named lines, your own first", "B")
def named_lines(bench: Workbench) -> None:
    place = bench.place
    own = place.study.named_lines(bench.session.author)
    others = [node for node in place.study.named_lines() if node not in own]
    choices = []
    for node in own + others:
        name = node.note("name")
        author = name.author if name else ""
        choices.append(Choice(f"{node.name}  from {bench.as_shown(node).label}", author, partial(place.go, node.line)))
    if choices:
        bench.dialog = Picker("Named lines", choices)
    else:
        bench.say(f"No line has a name yet. {bench.keymap.shown('name_line')} gives one.")


@action("Search the notes", "/")
def search(bench: Workbench) -> None:
    place, with_analysis = bench.place, bench.view.searches_analysis and bench.shows_values

    def found(words: str) -> Iterator[Choice]:
        for node, note in place.study.search(words, analysis=with_analysis):
            yield Choice(f"{bench.as_shown(node).label}  {note.text}", note.author, partial(place.go, node.line))

    bench.dialog = Picker("Search the notes" if with_analysis else "Search people's notes", found)


@action("Leave the analysis out of searches, or take it in")
def search_analysis(bench: Workbench) -> None:
    bench.view.searches_analysis = not bench.view.searches_analysis
    search(bench)


@action("Compare this line with another, or stop", "C")
def compare(bench: Workbench) -> None:
    place = bench.place

    def found(words: str) -> Iterator[Choice]:
        for end, name, first_ply in other_lines(place):
            moves = " ".join(end.names[first_ply - 1 :][:_MOVES_SHOWN])
            label = f"{name}  {moves}".strip()
            if holds_words(label, words):
                yield Choice(label, f"from move {first_ply}", partial(begin, end))

    def begin(end: Line) -> None:
        bench.begin(Comparing(bench, end))

    if next(other_lines(place), None) is None:
        bench.say("There is no other line to compare this one with.")
    else:
        bench.dialog = Picker("Compare with", found)


@action("Autoplay the line, or stop", "a")
def autoplay(bench: Workbench) -> None:
    bench.begin(Autoplay(bench))
