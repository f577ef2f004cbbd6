"""Drives the workbench with keys and clicks, and reads what is on its screen."""

import asyncio
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events
from textual.keys import key_to_character

from tests.workbench.desk import launch_of
from ttt_studio.tui import Studio


class Driver:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def line(self):
        return str(self.app.bench.place.line)

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.rows)

    def send(self, *keys):
        for key in keys:
            character = key if len(key) == 1 else key_to_character(key)
            self.app.post_message(events.Key({" ": "space", "\n": "ctrl+j"}.get(key, key), character))

    async def press(self, *keys):
        """All at once, as the quickest typist would."""
        self.send(*keys)
        await self.settle()

    async def settle(self):
        taken = asyncio.Event()
        if self.app.call_later(taken.set) and not self.app._exit:
            await asyncio.wait([asyncio.ensure_future(taken.wait())], timeout=20)
        if not self.app._exit:
            await self.pilot.pause()

    async def palette(self, title, *then):
        await self.press("ctrl+p", *title, "enter", *then)

    async def until(self, condition):
        """Wait for text to show, or for a function to be true."""
        for _ in range(4800):  # The search may have to compile.
            if condition in self.screen if isinstance(condition, str) else condition():
                return
            await asyncio.sleep(0.05)
        raise AssertionError(f"never saw {condition!r} on\n{self.screen}")

    async def saved(self):
        await self.until(lambda: self.app.bench.session.file.is_saved)

    def place(self, text):
        y, row = next((y, row) for y, row in enumerate(self.rows) if text in row)
        return cell_len(row[: row.index(text)]), y

    async def click(self, text, **options):
        await self.pilot.click(offset=self.place(text), **options)
        await self.settle()


@asynccontextmanager
async def workbench(path=None, size=(100, 30), expects_fault=False, **options):
    app = Studio(launch_of(path, **options))
    async with app.run_test(size=size, notifications=True) as pilot:
        driver = Driver(pilot)
        await driver.settle()
        yield driver
    if app.bench.faults and not expects_fault:
        raise app.bench.faults[0]
