"""Writing SVG elements. Colours are attributes, so any program can draw them; a class lets a page change them."""

from html import escape
from unicodedata import east_asian_width

from ttt_studio.text import one_line

_BASELINE = 0.35
"""How far below its middle a line of text stands, as a share of the font size."""


def element(tag: str, classes: str = "", content: str = "", /, **attributes: object) -> str:
    """Returns one element with these `classes`. `content` is markup, and `stroke_width` is written `stroke-width`."""
    opening = f'{tag} class="{classes}"' if classes else tag
    for name, value in attributes.items():
        spelled = f"{round(value, 1):g}" if isinstance(value, float) else escape(str(value))
        opening += f' {name.replace("_", "-")}="{spelled}"'
    return f"<{opening}>{content}</{tag}>" if content else f"<{opening}/>"


def picture(
    classes: str, title: str, content: str, box: tuple[int, int, int, int], scale: float, **more: object
) -> str:
    """Returns a whole picture. `box` is its left, top, width and height; `scale` gives its size in pixels."""
    return element(
        "svg",
        classes,
        tooltip(title) + content,
        xmlns="http://www.w3.org/2000/svg",
        role="img",
        viewBox=" ".join(map(str, box)),
        width=round(box[2] * scale),
        height=round(box[3] * scale),
        font_family="Helvetica, Arial, sans-serif",
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
        **more,
    )


def centred_text(words: str, classes: str, x: float, y: float, size: float, colour: str, **attributes: object) -> str:
    """Returns a line of text whose middle is at this point."""
    content = escape(one_line(words))
    return element("text", classes, content, x=x, y=y + size * _BASELINE, font_size=size, fill=colour, **attributes)


def tooltip(words: str) -> str:
    return f"<title>{escape(one_line(words))}</title>"


def text_width(words: str) -> float:
    """Returns about how wide bold text is, in font sizes."""
    return sum(1 if east_asian_width(letter) in "WF" else 0.72 if letter.isupper() else 0.6 for letter in words)
