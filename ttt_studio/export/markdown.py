"""Writing Markdown in which users' text stays text, with pictures and pages in files beside it."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from unicodedata import bidirectional
from urllib.parse import quote, unquote

from ttt_studio.storage import Destination
from ttt_studio.study import Note
from ttt_studio.study.notes import ANALYSIS, ANONYMOUS
from ttt_studio.text import one_line, printable

# Besides markup: what would make a list or a heading of a line, and what would make a link of a word.
_SPECIAL = re.compile(r"[\\`*_\[\]<>&|~#$@]|^[-+=]|:(?=\S)|(?<=www)\.")
_ADDRESS = re.compile(r"(?<!\\)\]\(([^)#\s]+)")
_LONGEST_ASIDE = 200


def plain(text: str) -> str:
    """Returns users' text as Markdown that shows just that text."""
    escaped = _SPECIAL.sub(lambda match: "\\" + match[0], one_line(text).strip())
    escaped = re.sub(r"^(\d+)([.)])(?!\S)", r"\1\\\2", escaped)
    if not text.isascii() and any(bidirectional(letter) in ("R", "AL") for letter in text):
        return f"&#x2068;{escaped}&#x2069;"  # It runs in its own direction, and reorders nothing around it.
    return escaped


def quotation(note: Note) -> str:
    """Returns a comment as a block quote, after its author's name if it has one."""
    paragraphs = re.split(r"\n\s*\n", printable(note.text).strip())
    body = "\n>\n> ".join("\\\n> ".join(map(plain, each.split("\n"))) for each in paragraphs)
    if note.author == ANONYMOUS:
        return f"> {body}"
    return f"> **{plain(note.author)}** — {body}"


def is_short(note: Note) -> bool:
    """Returns whether a comment can stand within a sentence."""
    return len(note.text) <= _LONGEST_ASIDE and "\n" not in note.text.strip()


def aside(note: Note) -> str:
    """Returns a short comment in brackets, after its author's name if a person signed it."""
    if note.author in (ANONYMOUS, ANALYSIS):
        return f"({plain(note.text)})"
    return f"(*{plain(note.author)}*: {plain(note.text)})"


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Returns a table of plain text."""
    lines = ["| " + " | ".join(plain(str(cell)) for cell in row) + " |" for row in (headings, *rows)]
    lines.insert(1, "|---" * len(headings) + "|")
    return "\n".join(lines)


class Document:
    """Gathers a report and its side files, so that nothing is written unless all of it could be made."""

    def __init__(self, destination: Destination) -> None:
        self._destination = destination
        self._blocks: list[str] = []
        self._side_files: dict[Path, bytes] = {}
        self._diagrams = 0

    def add(self, *blocks: str) -> None:
        """Add paragraphs of Markdown. Empty ones are passed over."""
        self._blocks += filter(None, blocks)

    def attach(self, suffix: str, data: bytes) -> str:
        """Returns the address of a new side file, whose name ends in `suffix`."""
        path = self._destination.side_path(suffix)
        self._side_files[path] = data
        return quote(path.name)

    def picture(self, name: str, description: str, svg: str | bytes) -> str:
        """Returns the Markdown that shows a picture."""
        data = svg.encode() if isinstance(svg, str) else svg
        return f"![{description}]({self.attach(f'-{name}.svg', data)})"

    def pages(self, name: str, description: str, svgs: list[bytes]) -> list[str]:
        """Returns the paragraphs that show a graph of one page or several."""
        names = [name, *(f"{name}-{number}" for number in range(2, len(svgs) + 1))]
        return [self.picture(each, description, svg) for each, svg in zip(names, svgs, strict=True)]

    def diagram(self, svg: str, caption: str) -> list[str]:
        """Returns the paragraphs of the next numbered diagram. `caption` is Markdown."""
        self._diagrams += 1
        name = f"Diagram {self._diagrams}"
        return [self.picture(str(self._diagrams), name, svg), f"*{name}: {caption}*"]

    def write(self) -> None:
        """Write it all, and remove the side files that only the report that it replaces had."""
        earlier = {unquote(address) for address in _ADDRESS.findall(self._destination.old_page())}
        for path, data in self._side_files.items():
            self._destination.write_side_file(path, data)
        self._destination.write_page("\n\n".join(self._blocks) + "\n")
        for name in earlier - {path.name for path in self._side_files}:
            self._destination.remove_side_file(name)
