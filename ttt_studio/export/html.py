"""Filling in page templates, so that users' text stays text and the page can ask for nothing else."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from ttt_studio.text import printable

if TYPE_CHECKING:
    from jinja2 import Environment

WEB = Path(__file__).with_name("web")


def render_page(
    template: Path, scripts: Sequence[Path], styles: Sequence[Path] = (), connects: bool = False, **context: object
) -> str:
    """Returns one self-contained file, whose policy runs only its own style and script.

    `styles` follow `page.css`, and `scripts` follow `board.js`. With `connects`, the page may ask its own server.
    """
    style = "\n".join(sheet.read_text("utf-8") for sheet in (WEB / "page.css", *styles))
    code = "\n".join(script.read_text("utf-8") for script in (WEB / "board.js", *scripts))
    policy = f"default-src 'none'; img-src data:; style-src {_hash(style)}; script-src {_hash(code)}; base-uri 'none'"
    if connects:
        policy += "; connect-src 'self'"
    page = _environment(template.parent).get_template(template.name)
    return page.render(context, style=style, script=code, policy=policy)


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


@cache
def _environment(folder: Path) -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader([folder, WEB]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["printable"] = printable
    return environment
