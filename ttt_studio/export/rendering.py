"""From SVG to PNG and PDF, by a library that brings its own font. Each raises `SaveError` if that is not installed."""

from collections.abc import Sequence
from io import BytesIO
from types import ModuleType

from ttt_studio.errors import SaveError


def png_of(svg: str, scale: float = 1) -> bytes:
    png: bytes = _renderer().svg_to_png(svg, scale=scale)
    return png


def pdf_of(pages: Sequence[str]) -> bytes:
    """Returns one PDF, with a page for each of these pictures."""
    return joined_pdf([_renderer().svg_to_pdf(page) for page in pages])


def joined_pdf(pdfs: Sequence[bytes]) -> bytes:
    """Returns one PDF that holds the pages of all these."""
    if len(pdfs) == 1:
        return pdfs[0]
    from pypdf import PdfWriter

    writer, joined = PdfWriter(), BytesIO()
    for pdf in pdfs:
        writer.append(BytesIO(pdf))
    writer.write(joined)
    return joined.getvalue()


def _renderer() -> ModuleType:
    try:
        import vl_convert
    except ImportError:
        raise SaveError("drawing a board as PNG, PDF or GIF needs vl-convert-python; SVG does not") from None
    return vl_convert
