"""Makes the manual's pictures from the real product: `python -m tests.pictures [NAME…]`. It needs Chromium."""

import asyncio
import html
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from markdown_it import MarkdownIt
from PIL import Image
from playwright.async_api import async_playwright
from rich.cells import cell_len

from tests.support import COMMAND, PROJECT
from tests.tui.driver import workbench

PICTURES = PROJECT / "docs/pictures"
OVERLAY_PORT = 18001
TERMINAL_STYLE = """
body { margin: 0 } main { display: inline-block; font: 15px/17px "DejaVu Sans Mono", monospace; white-space: pre }
div { display: flex } span { flex: none; width: 9px; height: 17px }
"""
PAPER_STYLE = """
body { font: 15px/1.45 "DejaVu Sans", sans-serif; margin: 24px; color: #1f2933 } img { max-width: 100% }
table { border-collapse: collapse } td, th { border: 1px solid #cbd2d9; padding: 3px 10px }
"""


def run(command):
    subprocess.run([*COMMAND, *shlex.split(command)], check=True, stdout=subprocess.DEVNULL)


def keep(source, name):
    """With a palette, a picture takes a third of the room."""
    Image.open(source).convert("RGB").quantize(255, dither=Image.Dither.NONE).save(PICTURES / name, optimize=True)


def terminal_cells(segment):
    style = segment.style.get_html_style() if segment.style else ""
    for character in segment.text:
        yield f'<span style="{style}; width: {9 * cell_len(character)}px">{html.escape(character)}</span>'


async def photograph(ui, page, name):
    strips = ui.app.screen._compositor.render_strips()
    rows = ("".join(cell for segment in strip for cell in terminal_cells(segment)) for strip in strips)
    await page.set_content(f"<style>{TERMINAL_STYLE}</style><main><div>{'</div><div>'.join(rows)}</div></main>")
    await page.locator("main").screenshot(path="shot.png")
    keep("shot.png", name)


async def picture_map(page):
    async with workbench("two-orders", (100, 26)) as ui:
        await ui.press("right", "right", "right")
        await ui.until("draw")
        await photograph(ui, page, "map.png")


async def picture_gomoku(page):
    run("review gomoku-game")
    async with workbench("gomoku-game", (124, 38), search_seconds=5) as ui:
        await ui.press(":", *"11", "enter", "left", "#")
        await asyncio.sleep(6)
        await photograph(ui, page, "workbench.png")
        await ui.press("#", ":", *"27", "enter")
        await ui.until("proven")
        await ui.press("s")
        await ui.until("PROOF")
        await asyncio.sleep(2)
        await photograph(ui, page, "proof.png")


async def picture_overlay(page):
    run("review gomoku-game")
    async with workbench("gomoku-game", (132, 38), search_seconds=1, overlay_port=OVERLAY_PORT) as ui:
        await ui.press("B", *"The defence", "enter")
        await page.set_viewport_size({"width": 1280, "height": 720})
        await page.goto(f"http://127.0.0.1:{OVERLAY_PORT}/")
        await asyncio.sleep(4)
        await page.evaluate("document.documentElement.style.background = '#52606d'")
        await page.screenshot(path="shot.png")
    keep("shot.png", "overlay.png")


async def picture_graphs(page):
    run('export two-orders --page slide --title "Two ways to one position" -o slide.png')
    keep("slide.png", "slide.png")
    run('export --strategy x --at "a1 b1" --merge symmetry -o strategy.png')
    keep("strategy.png", "strategy.png")


async def picture_report(page):
    run("match perfect medium easy random --games 34 --seed 1 -o league.sgf")
    run('export league.sgf -o league.md --title "Bot league"')
    body = MarkdownIt().enable("table").render(Path("league.md").read_text("utf-8"))
    Path("report.html").write_text(f'<meta charset="utf-8"><style>{PAPER_STYLE}</style>{body}', "utf-8")
    await page.set_viewport_size({"width": 860, "height": 900})
    await page.goto(Path("report.html").resolve().as_uri())
    await page.screenshot(path="shot.png")
    keep("shot.png", "report.png")


async def picture_exercises(page):
    run("exercises --rules tictactoe --count 12 -o solve.html")
    await page.set_viewport_size({"width": 860, "height": 620})
    await page.goto(Path("solve.html").resolve().as_uri())
    await page.screenshot(path="shot.png")
    keep("shot.png", "exercises.png")


async def main(folder, wanted):
    os.environ |= {f"XDG_{kind}_HOME": f"{folder}/{kind}" for kind in ("DATA", "STATE", "CONFIG", "CACHE")}
    os.environ["PYTHONPATH"] = str(PROJECT)
    PICTURES.mkdir(exist_ok=True)
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, make in globals().copy().items():
            if name.startswith("picture_") and (not wanted or name.removeprefix("picture_") in wanted):
                with chdir(tempfile.mkdtemp(dir=folder)):
                    await make(await chromium.new_page(device_scale_factor=2))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(scratch, sys.argv[1:]))
