"""Saying things about a move."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ttt_studio.study.notes import DETAILS, GLYPHS, SHAPES, is_foreign
from ttt_studio.tui.actions.registry import Group, ask

if TYPE_CHECKING:
    from ttt_studio.tui.workbench import Workbench

action = Group("Annotate")


@action("Comment", "c")
def comment(bench: Workbench) -> None:
    from ttt_studio.tui.entries.comment import CommentEditor

    bench.open_entry(CommentEditor(bench))


@action(f"Glyph, in turn: {' '.join(GLYPHS)} and none", "g")
def glyph(bench: Workbench) -> None:
    session = bench.session
    line, chosen = session.line, _after(session.node.glyph, GLYPHS)
    session.edit_again(f"glyph on {line.label}", lambda study: study.set_glyph(line, chosen, session.author))


@action("Name this line", "N")
def name_line(bench: Workbench) -> None:
    session = bench.session
    line = session.line

    def name(text: str) -> None:
        session.edit(f"name {line.label}", lambda study: study.set_name(line, text, session.author), line)

    ask(bench, f"Name from {line.label}", name, session.node.name)


@action("Mark or label a cell", "k")
def mark(bench: Workbench) -> None:
    session = bench.session
    line = session.line

    def apply(text: str) -> None:
        cell, _, sign = text.partition(" ")
        session.edit(f"mark {cell}", lambda study: study.set_mark(line, cell, sign.strip(), session.author), line)

    ask(bench, "Mark", apply, hint=f"b2 and {', '.join(SHAPES)} or any label · b2 alone clears")


def cycle_mark(bench: Workbench, cell: int) -> None:
    session = bench.session
    line = session.line
    shape = _after(next((each.kind for each in session.node.marks if each.cells == (cell,)), ""), SHAPES)
    session.edit_again(
        f"mark {line.rules.names[cell]}", lambda study: study.set_mark(line, cell, shape, session.author)
    )


@action("Clear everyone's notes on this move")
def clear_notes(bench: Workbench) -> None:
    line = bench.session.line
    bench.session.edit(
        f"clear the notes on {line.label}",
        lambda study: study.annotate(line, drop=lambda note: note.kind not in DETAILS and not is_foreign(note)),
    )


@action("Game details")
def details(bench: Workbench) -> None:
    from ttt_studio.tui.entries.prompt import Form

    session = bench.session
    old = dict.fromkeys(DETAILS, "") | session.study.details

    def apply(new: dict[str, str]) -> None:
        changed = {kind: text for kind, text in new.items() if text != old[kind]}
        session.edit("game details", lambda study: study.set_details(**changed))

    bench.open_entry(Form(bench, "Game details", old, apply))


def _after(current: str, choices: Sequence[str]) -> str:
    """The next choice; after the last comes none."""
    ring = ["", *choices]
    return ring[(ring.index(current) + 1) % len(ring)] if current in ring else choices[0]
