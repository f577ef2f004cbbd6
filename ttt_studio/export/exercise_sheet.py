"""A sheet of exercises to print, with its key in a file of its own."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ttt_studio.analysis.exercise import Exercise
from ttt_studio.export import palette
from ttt_studio.export.diagram import board_svg
from ttt_studio.export.diagram_frame import Frame, has_stones
from ttt_studio.export.markdown import Document, plain
from ttt_studio.export.rendering import pdf_of
from ttt_studio.export.svg import centred_text, element, picture, text_width
from ttt_studio.game import Line
from ttt_studio.storage import Destination
from ttt_studio.study import Note
from ttt_studio.text import shortened

_PAGE_WIDTH, _PAGE_HEIGHT = 595, 842
"""A4, in points."""
_MARGIN, _TOP, _GAP = 36, 76, 16
_LETTER_SIZE, _LINE_HEIGHT = 9, 11
_LETTER_WIDTH = 0.52 * _LETTER_SIZE
_QUESTION_LINES, _ANSWER_LINES = 3, 5


class _Panel(NamedTuple):
    """One exercise on the sheet, or in the key."""

    board: str
    frame: Frame
    text: str
    origin: str = ""


def write_pdf_sheet(exercises: Sequence[Exercise], title: str, destination: Destination) -> list[Path]:
    heading = _heading(exercises, title)
    sheet = pdf_of(_pages(_questions(exercises), heading, _QUESTION_LINES))
    key = pdf_of(_pages(_answers(exercises), f"Key: {heading}", _ANSWER_LINES))
    key_path = destination.side_path("-key.pdf")
    destination.write_picture(sheet)
    destination.write_side_file(key_path, key)
    return [destination.path, key_path]


def write_markdown_sheet(exercises: Sequence[Exercise], title: str, destination: Destination) -> list[Path]:
    heading = plain(_heading(exercises, title))
    sheet, key = Document(destination), [f"# Key: {heading}"]
    sheet.add(f"# {heading}")
    for number, (question, answer) in enumerate(zip(_questions(exercises), _answers(exercises), strict=True), 1):
        sheet.add(f"## {plain(question.text)}", sheet.picture(str(number), f"Exercise {number}", question.board))
        key += [plain(answer.text), sheet.picture(f"key-{number}", f"Answer {number}", answer.board)]
        if answer.origin:
            key.append(f"From {plain(answer.origin)}")
    key_path = destination.side_path("-key.md")
    sheet.attach("-key.md", "\n\n".join(key).encode() + b"\n")
    sheet.write()
    return [destination.path, key_path]


def _heading(exercises: Sequence[Exercise], title: str) -> str:
    parts = [title, _common_rules(exercises)]
    if any(has_stones(exercise.line.rules) for exercise in exercises):
        parts.append("X is black")
    return " · ".join(filter(None, parts))


def _common_rules(exercises: Sequence[Exercise]) -> str:
    rules = {str(exercise.line.rules) for exercise in exercises}
    return rules.pop() if len(rules) == 1 else ""


def _questions(exercises: Sequence[Exercise]) -> list[_Panel]:
    are_mixed = not _common_rules(exercises)
    panels = []
    for number, exercise in enumerate(exercises, 1):
        rules = exercise.line.rules
        text = f"{number}. {exercise.question}"
        if are_mixed:
            text += f" ({rules})"
        board = board_svg(Line.start(rules, exercise.line.position), title=f"Exercise {number}")
        panels.append(_Panel(board, Frame(rules), text))
    return panels


def _answers(exercises: Sequence[Exercise]) -> list[_Panel]:
    """A win with stones is shown played out. Otherwise each answer has a square."""
    panels = []
    for number, exercise in enumerate(exercises, 1):
        start = Line.start(exercise.line.rules, exercise.line.position)
        if exercise.kind == "win" and has_stones(start.rules):
            board = board_svg(start.extend(exercise.play_after(exercise.answers[0])), title=f"Answer {number}")
        else:
            marks = [Note("square", cells=(move,)) for move in exercise.answers]
            board = board_svg(start, marks, title=f"Answer {number}")
        panels.append(_Panel(board, Frame(start.rules), f"{number}. {exercise.solution}", exercise.origin))
    return panels


def _pages(panels: list[_Panel], heading: str, text_lines: int) -> list[str]:
    """As SVG."""
    columns, rows = (2, 3) if any(has_stones(panel.frame.rules) for panel in panels) else (3, 4)
    width = (_PAGE_WIDTH - 2 * _MARGIN) / columns
    height = (_PAGE_HEIGHT - _TOP - _MARGIN) / rows
    heading = shortened(heading, 100)
    heading_size = min(16, (_PAGE_WIDTH - 2 * _MARGIN) / text_width(heading))
    pages = []
    for first in range(0, len(panels), columns * rows):
        content = centred_text(heading, "", _PAGE_WIDTH / 2, _MARGIN + 8, heading_size, palette.INK, font_weight=700)
        for place, panel in enumerate(panels[first : first + columns * rows]):
            row, column = divmod(place, columns)
            corner = f"translate({_MARGIN + column * width:.1f} {_TOP + row * height:.1f})"
            content += element("g", "", _panel_svg(panel, width, height, text_lines), transform=corner)
        pages.append(picture("", heading, content, (0, 0, _PAGE_WIDTH, _PAGE_HEIGHT), 1))
    return pages


def _panel_svg(panel: _Panel, width: float, height: float, text_lines: int) -> str:
    """The board, with its text below it."""
    letters = int((width - _GAP) / _LETTER_WIDTH)
    lines = [(line, palette.INK) for line in textwrap.wrap(panel.text, letters)]
    if panel.origin:
        lines.append((shortened(panel.origin, letters), palette.FAINT))
    text_height = max(text_lines, len(lines)) * _LINE_HEIGHT

    _, _, board_width, board_height = panel.frame.box
    fit = min((width - _GAP) / board_width, (height - text_height - _GAP / 2) / board_height)
    placing = f"translate({(width - board_width * fit) / 2:.1f} 0) scale({fit / panel.frame.scale:.4f})"
    content = element("g", "", panel.board, transform=placing)
    for index, (line, colour) in enumerate(lines):
        middle = board_height * fit + (index + 0.9) * _LINE_HEIGHT
        content += centred_text(line, "", width / 2, middle, _LETTER_SIZE, colour)
    return content
