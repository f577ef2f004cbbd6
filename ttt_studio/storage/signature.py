"""Telling the pages, reports and side files that ttt-studio wrote from those that a person did."""

import re
from hashlib import sha256

_SIGNATURE = b"\n<!-- Written by ttt-studio: "

# The first release signed nothing, so what it wrote is known by its form.
_FIRST_PAGE = re.compile(rb"<!doctype html>.{,400}sha256-tL/eYhY1yOSfJmrnUK/A/YSvHCiTivwUU9q/\+VW9Lvs=", re.DOTALL)
_FIRST_PAGE_END = b"</script>\n</body>\n</html>"
_FIRST_DIAGRAM = re.compile(rb'<svg xmlns="[^"]*" class="board" [^>]*><title>The board ')
_FIRST_REPORT_END = re.compile(
    rb"# The branch graph\n\n(!\[The branch graph\]\(\S+\)|It is too large to draw whole\.)\n"
)
_FIRST_REPORT_LINE = re.compile(
    rb"$|[#*>|]|!\[(Diagram|The branch)|.*\d+x\d+k\d|(After )?([a-z]\d+|pass)\b"
    rb"|Accuracy: |The turning point |No move |It is too large "
)


def signed(data: bytes, ending: str) -> bytes:
    """Returns `data` with a last line that tells later that ttt-studio wrote it, and that nobody has changed it.

    `ending` is that of the export that it belongs to, since `NAME.md` and `NAME.svg` may both want a `NAME-2.svg`.
    """
    return data + _SIGNATURE + sha256(data + ending.encode()).hexdigest()[:12].encode() + b" -->\n"


def is_ours(data: bytes, ending: str) -> bool:
    """Returns whether a file's bytes are as ttt-studio wrote them, for an export with this ending."""
    body, signature, _ = data.rpartition(_SIGNATURE)
    if signature:
        return data == signed(body, ending)
    if ending == ".html":
        return bool(_FIRST_PAGE.match(data)) and data.endswith(_FIRST_PAGE_END)
    return ending == ".md" and (bool(_FIRST_DIAGRAM.match(data)) or _is_first_report(data))


def _is_first_report(data: bytes) -> bool:
    """A paragraph that the first release could not have written is someone's own."""
    last_heading = data.rfind(b"# The branch graph")
    if last_heading < 0 or not _FIRST_REPORT_END.fullmatch(data, last_heading):
        return False
    return all(_FIRST_REPORT_LINE.match(line) for line in data.splitlines())
