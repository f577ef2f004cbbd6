"""How a study is named, and its facts are worded, wherever it is shown."""

import re

from ttt_studio.game.openings import opening_of
from ttt_studio.game.results import result_words, says_no_result
from ttt_studio.study.node import Node
from ttt_studio.study.notes import CELL_MARKS, Note
from ttt_studio.study.study import Study
from ttt_studio.text import shortened

MARK_SIGNS = {"circle": "○", "square": "□", "triangle": "△", "cross": "×"}

_SWAPPED = ("true", "yes", "y", "1", "r", "+", "是")
_NOT_SWAPPED = ("", "false", "no", "n", "0", "-", "否", "无")


def players(study: Study) -> str:
    """Returns `Ann (X) v Bob (O)`, or nothing if neither is named."""
    details = study.details
    if "x" not in details and "o" not in details:
        return ""
    return f"{details.get('x', '?')} (X) v {details.get('o', '?')} (O)"


def title(study: Study) -> str:
    """Returns the game's title and players, as far as it has them."""
    return " · ".join(filter(None, [study.details.get("title"), players(study)]))


def pairing(study: Study) -> str:
    """Returns the shortest name for a game."""
    x, o = study.root.text("x"), study.root.text("o")
    if x or o:
        return f"{x or '?'} v {o or '?'}"
    return study.root.text("title") or str(study.played) or "A game"


def rules_caption(study: Study) -> str:
    """Returns the rules' spelling, and whether they are assumed."""
    return f"{study.rules} (assumed)" if study.assumed else str(study.rules)


def facts(study: Study) -> str:
    """Returns the event, date, rules and opening in one line."""
    details = study.details
    parts = [details.get("event"), details.get("date"), rules_caption(study), *opening_facts(study)]
    return " · ".join(filter(None, parts))


def result_caption(study: Study) -> str:
    """Returns the result in words, or as it is written if it is not understood, or nothing."""
    if study.result:
        return result_words(study.result)
    written = study.root.text("result")
    return "" if says_no_result(written) else f"recorded as “{shortened(written)}”"


def opening_facts(study: Study) -> list[str]:
    """Returns the opening's name, any swap, and the fifth moves offered, as far as the game has them."""
    opening = opening_of(study.played)
    parts = [str(opening)] if opening else []
    if swapped := swap(study):
        parts.append(swapped if swapped == "swapped" else f"swap: {shortened(swapped)}")
    if offered := fifth_moves(study):
        parts.append(f"fifth moves offered: {shortened(offered, 60)}")
    return parts


def swap(study: Study) -> str:
    """Returns `swapped`, or the record's own account of the swaps, or nothing if there was none."""
    written = study.root.text("SW").strip()
    if written.lower() in _NOT_SWAPPED:
        return ""
    return "swapped" if written.lower() in _SWAPPED else written


def fifth_moves(study: Study) -> str:
    """Returns the other fifth moves that were offered, or their number, as the record has them."""
    rules = study.rules
    words = []
    for note in study.root.notes:
        if note.kind != "5A" or note.text.strip().lower() in ("", "0", "-", "无"):
            continue
        if re.fullmatch("[a-z]{2}", note.text):  # An SGF point.
            column, row = (ord(letter) - ord("a") for letter in note.text)
            is_on_board = column < rules.width and row < rules.height
            words.append(rules.names[row * rules.width + column] if is_on_board else note.text)
        else:
            words += re.findall(r"[a-z]\d+|[^\W_]+", note.text.lower())
    return " ".join(words)


def mark_caption(study: Study, mark: Note) -> str:
    """Returns a mark's cells, and its label or shape."""
    cells = "–".join(study.rules.names[cell] for cell in mark.cells)
    return f"{cells} {mark.text if mark.kind == 'label' else mark.kind}"


def shown_marks(node: Node) -> list[Note]:
    """Returns a position's marks, and the label that each next move has on its own cell, as RenLib shows them."""
    marks = node.marks
    marked = {mark.cells for mark in marks if mark.kind in CELL_MARKS}
    for child in node.children:
        label = child.note("label", (child.line.move,)) if child.notes else None
        if label and label.cells not in marked:
            marks.append(label)
    return marks
