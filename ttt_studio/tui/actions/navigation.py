"""Moving about, which changes nothing."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from ttt_studio.game.line import result_words
from ttt_studio.study.captions import title
from ttt_studio.study.twins import next_twin
from ttt_studio.tui.actions.registry import Choice, Group, pick

if TYPE_CHECKING:
    from ttt_studio.tui.workbench import Workbench

action = Group("Move about")
_AUTOPLAY_SECONDS = 1.0


@action("Step back", "left", in_quiz=True)
def back(bench: Workbench) -> None:
    bench.session.cursor = bench.session.cursor.to_ply(bench.session.line.ply - 1)


@action("Step forward", "right", in_quiz=True)
def forward(bench: Workbench) -> None:
    session = bench.session
    session.cursor = (
        session.cursor.to_ply(session.line.ply + 1) if session.quiz else session.cursor.forward(session.study)
    )


@action("Go to the start", "home", in_quiz=True)
def start(bench: Workbench) -> None:
    bench.session.cursor = bench.session.cursor.to_ply(0)


@action("Go to the end of the line", "end")
def end(bench: Workbench) -> None:
    bench.session.cursor = bench.session.cursor.to_ply(bench.session.cursor.end.ply)


@action("Previous line at this fork", "up")
def previous_line(bench: Workbench) -> None:
    bench.session.cursor = bench.session.cursor.to_sibling(bench.session.study, -1)


@action("Next line at this fork", "down")
def next_line(bench: Workbench) -> None:
    bench.session.cursor = bench.session.cursor.to_sibling(bench.session.study, +1)


@action("Previous fork", "shift+left")
def previous_fork(bench: Workbench) -> None:
    bench.session.cursor = bench.session.cursor.to_fork(bench.session.study, -1)


@action("Next fork", "shift+right")
def next_fork(bench: Workbench) -> None:
    bench.session.cursor = bench.session.cursor.to_fork(bench.session.study, +1)


@action("Back to the played line", "escape", in_quiz=True)
def back_to_game(bench: Workbench) -> None:
    bench.session.cursor = bench.session.cursor.to_game(bench.session.study)
    bench.session.quiz = bench.session.opponent = None
    bench.app.clear_notifications()


@action("Jump to the next twin", "t")
def twin(bench: Workbench) -> None:
    if line := next_twin(bench.session.study, bench.session.line):
        bench.session.go(line)
    else:
        bench.say("No other line reaches this position.")


@action("Search the notes", "/")
def search(bench: Workbench) -> None:
    session = bench.session

    def found(words: str) -> Iterator[Choice]:
        for node, note in session.study.search(words):
            yield Choice(f"{node.label}  {note.text}", note.author, partial(session.go, node.line))

    pick(bench, "Search the notes", found)


@action("Autoplay the line, or stop", "a")
def autoplay(bench: Workbench) -> None:
    def step() -> None:
        cursor = bench.session.cursor
        bench.session.cursor = cursor.to_ply(cursor.line.ply + 1)
        if bench.session.line.ply == cursor.end.ply:
            bench.view.stop_autoplay()
        bench.repaint()

    if bench.view.autoplay:
        bench.view.stop_autoplay()
        return
    if bench.session.line.ply == bench.session.cursor.end.ply:
        start(bench)
    bench.view.autoplay = bench.set_interval(_AUTOPLAY_SECONDS, step)
    bench.say("Playing. Any key stops.")


@action("Next game", "n", in_quiz=True)
def next_game(bench: Workbench) -> None:
    _change_game(bench, +1)


@action("Previous game", "p", in_quiz=True)
def previous_game(bench: Workbench) -> None:
    _change_game(bench, -1)


@action("Choose a game of this file")
def choose_game(bench: Workbench) -> None:
    choices = [
        Choice(
            f"{number}  {title(study) or study.played}",
            result_words(study.result) if study.result else "",
            partial(bench.session.switch_to, study.key),
        )
        for number, study in bench.session.file.numbered.items()
    ]
    pick(bench, "Games", choices)


def _change_game(bench: Workbench, step: int) -> None:
    session = bench.session
    session.catch_up()
    keys = list(session.file.games)
    if len(keys) == 1:
        bench.say("This file has one game.")
    else:
        session.switch_to(keys[(keys.index(session.study.key) + step) % len(keys)])
