"""Saying things about a move."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ttt_studio.errors import NotationError
from ttt_studio.game import Rules
from ttt_studio.study import Study
from ttt_studio.study.notes import DETAILS, GLYPHS, SHAPES, is_foreign
from ttt_studio.workbench.actions.registry import Group
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.dialogs import CommentDraft, Form, Prompt
from ttt_studio.workbench.mode import Effect
from ttt_studio.workbench.preferences import next_after

action = Group("Annotate", Effect.EDITS)
_LEADING_CELLS = re.compile(r"(?:[a-z][0-9]+(?:[\s,]+|$))*", re.IGNORECASE)


@action("Comment", "c")
def comment(bench: Workbench) -> None:
    bench.dialog = CommentDraft(bench.session)


@action(f"Glyph, in turn: {' '.join(GLYPHS)} and none", "g")
def glyph(bench: Workbench) -> None:
    session = bench.session
    line, chosen = session.line, next_after(bench.as_shown(session.place.node).glyph, (*GLYPHS, ""))
    session.edit_again(f"glyph on {line.label}", lambda study: study.set_glyph(line, chosen, session.author))


@action("Name this line", "N")
def name_line(bench: Workbench) -> None:
    session, line = bench.session, bench.session.line

    def name(text: str) -> None:
        session.edit(f"name {line.label}", lambda study: study.set_name(line, text, session.author), line)

    bench.dialog = Prompt(f"Name from {line.label}", name, session.place.node.name)


@action("Mark or label cells", "k")
def mark(bench: Workbench) -> None:
    session, line = bench.session, bench.session.line

    def apply(text: str) -> None:
        cells, sign = _cells_and_rest(text, line.rules)
        if sign.lower() == "arrow":
            draw_arrows(bench, cells)
            return
        sign = sign.lower() if sign.lower() in SHAPES else _unquoted(sign)
        names = " ".join(line.rules.names[cell] for cell in cells)
        session.edit(f"mark {names}", lambda study: study.set_marks(line, cells, sign, session.author), line)

    bench.dialog = Prompt("Mark", apply, advice=f"Cells, then {', '.join(SHAPES)} or a label · cells alone clear")


@action("Draw an arrow, or remove it", "A")
def arrow(bench: Workbench) -> None:
    rules = bench.session.study.rules

    def apply(text: str) -> None:
        draw_arrows(bench, [rules.cell(name) for name in re.findall(r"\w+", text)])

    bench.dialog = Prompt("Arrow", apply, advice="From a cell to a cell, such as a1 c3 · or drag with the right button")


def draw_arrows(bench: Workbench, cells: Sequence[int]) -> None:
    """From each cell to the next. An arrow that is there already is removed."""
    if len(cells) < 2:
        raise NotationError("an arrow needs two cells: where it starts, and where it points")
    if not bench.allows(Effect.EDITS):
        return
    session, line = bench.session, bench.session.line

    def with_arrows(study: Study) -> Study:
        for tail, head in pairwise(cells):
            study = study.toggle_arrow(line, tail, head, session.author)
        return study

    session.edit("arrow " + "–".join(line.rules.names[cell] for cell in cells), with_arrows)


def cycle_mark(bench: Workbench, cell: int) -> None:
    if not bench.allows(Effect.EDITS):
        return
    session, line = bench.session, bench.session.line
    current = next((each.kind for each in session.place.node.marks if each.cells == (cell,)), "")
    shape = next_after(current, (*SHAPES, ""))
    label = f"mark {line.rules.names[cell]}"
    session.edit_again(label, lambda study: study.set_mark(line, cell, shape, session.author))


@action("Clear everyone's notes on this move")
def clear_notes(bench: Workbench) -> None:
    line = bench.session.line
    bench.session.edit(
        f"clear the notes on {line.label}",
        lambda study: study.annotate(line, drop=lambda note: note.kind not in DETAILS and not is_foreign(note)),
    )


@action("Game details")
def details(bench: Workbench) -> None:
    session = bench.session
    old = dict.fromkeys(DETAILS, "") | session.study.details

    def apply(new: dict[str, str]) -> None:
        changed = {kind: text for kind, text in new.items() if text != old[kind]}
        session.edit("game details", lambda study: study.set_details(**changed))

    bench.dialog = Form("Game details", old, apply)


def _cells_and_rest(text: str, rules: Rules) -> tuple[list[int], str]:
    """Raises `NotationError` unless the text begins with at least one cell, and with none that is off the board."""
    leading = _LEADING_CELLS.match(text)
    end = leading.end() if leading else 0
    names = text[:end].replace(",", " ").split() or text.split()[:1] or [""]
    return [rules.cell(name) for name in names], text[end:].strip()


def _unquoted(label: str) -> str:
    """Quotes keep a label such as "a1" from being taken for a cell."""
    is_quoted = len(label) > 2 and label[0] == label[-1] == '"'
    return label[1:-1] if is_quoted else label
