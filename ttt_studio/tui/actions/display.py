"""Changing what is shown, and how."""

from __future__ import annotations

import json
from functools import partial
from typing import TYPE_CHECKING

from ttt_studio.game.encodings import inspect
from ttt_studio.tui.actions.registry import ACTIONS, Choice, Group, pick
from ttt_studio.tui.panes.candidates import Candidates
from ttt_studio.tui.panes.inspector import Inspector
from ttt_studio.tui.panes.notes import Notes

if TYPE_CHECKING:
    from ttt_studio.tui.workbench import Workbench

action = Group("View")


@action("Show or hide values", "v")
def values(bench: Workbench) -> None:
    bench.view.values = not bench.view.values
    bench.say("Values are shown." if bench.view.values else "Values are hidden.")


@action("Rank the moves, with their traps", "w")
def candidates(bench: Workbench) -> None:
    bench.view.toggle(Candidates)


@action("Inspector, for people who write bots", "i", in_quiz=True)
def inspector(bench: Workbench) -> None:
    bench.view.toggle(Inspector)


@action("Copy the inspector as JSON", "Y", in_quiz=True)
def copy_inspector(bench: Workbench) -> None:
    bench.copy(json.dumps(inspect(bench.session.line)), "the inspector")


@action("Fold or unfold from here", "f")
def fold(bench: Workbench) -> None:
    session = bench.session
    session.folds.setdefault(session.study.key, set()).symmetric_difference_update({session.line})


@action("Turn the board", in_quiz=True)
def turn(bench: Workbench) -> None:
    bench.session.grid = tuple(zip(*reversed(bench.session.grid), strict=True))


@action("Flip the board", in_quiz=True)
def flip(bench: Workbench) -> None:
    bench.session.grid = tuple(row[::-1] for row in bench.session.grid)


@action("Scroll the notes down", "pagedown", in_quiz=True)
def notes_down(bench: Workbench) -> None:
    _page(bench, +1)


@action("Scroll the notes up", "pageup", in_quiz=True)
def notes_up(bench: Workbench) -> None:
    _page(bench, -1)


def _page(bench: Workbench, step: int) -> None:
    notes = bench.query_one(Notes)
    notes.scroll_rows(step * max(notes.size.height - 1, 1))


@action("Switch between the dark and light themes", in_quiz=True)
def theme(bench: Workbench) -> None:
    bench.app.theme = "light" if bench.app.current_theme.dark else "dark"


@action("Every action", "ctrl+p", in_quiz=True)
def palette(bench: Workbench) -> None:
    actions = (each for each in ACTIONS.values() if each.run is not palette)
    pick(bench, "Actions", [Choice(a.title, bench.keymap.shown(a.name), partial(a.start, bench)) for a in actions])


@action("Help", "?", "f1", in_quiz=True)
def help(bench: Workbench) -> None:
    from ttt_studio.tui.entries.help import help_text
    from ttt_studio.tui.entries.sheet import Sheet

    bench.open_entry(Sheet(bench, "Help", help_text(bench.keymap)))
