"""Seeded random use. Nothing may raise, and what is on disk at the end is what was on screen."""

import random

import pytest
from textual import events

from tests.support import AWKWARD, G, saved, shape
from tests.tui.driver import workbench
from ttt_studio import Study, StudyFile
from ttt_studio.workbench.actions.registry import ACTIONS

KEYS = [key for name, action in ACTIONS.items() if name not in ("quit", "review") for key in action.keys]
EDITING = ["enter", "escape", "backspace", "tab", "ctrl+j", "ctrl+z", "ctrl+y", "ctrl+u", "ctrl+x", "shift+left"]
TYPED = ["b2", "a1 c3", "h8", "3", "~x", "a1 b2 circle", "turn", "delete this game", "set up", "details", "chapter"]
PASTED = [*AWKWARD, "\0", "\x1b[2J", "a\nb\nc\nd\ne\nf\ng", G, "h8 h9 1-0", "(;GM[4]SZ[4];B[aa])", ""]
MOUSE = [events.MouseDown, events.MouseUp, events.MouseMove, events.MouseScrollDown, events.MouseScrollUp]


async def act(ui, rng):
    width, height = ui.app.size
    spot = rng.randrange(width), rng.randrange(height)
    kind = rng.random()
    if kind < 0.4:
        ui.send(rng.choice([*KEYS, *"123456789"]))
    elif kind < 0.62:
        ui.send(rng.choice(EDITING), *["escape"] * rng.randrange(2))
    elif kind < 0.72:
        ui.send(rng.choice(["m", "k", "ctrl+p"]), *rng.choice(TYPED), "enter")
    elif kind < 0.78:
        ui.app.post_message(events.Paste(rng.choice(PASTED)))
    elif kind < 0.98:
        button = rng.choice([1, 1, 3])
        for event in rng.choice([MOUSE[:2], [rng.choice(MOUSE)]]):
            ui.app.post_message(event(None, *spot, 0, 0, button, False, False, False))
    else:
        await ui.pilot.resize_terminal(*rng.choice([(80, 24), (20, 6), (130, 42), (3, 2)]))


async def monkey(seed, rules, moves, steps):
    rng = random.Random(seed)
    path = saved(f"g{seed}.sgf", Study.new(rules, moves).fork("b2 a1"), Study.new(rules))
    async with workbench(path, (80, 24)) as ui:
        for step in range(steps):
            await act(ui, rng)
            if step % 20 == 0:
                await ui.settle()
        await ui.settle()
        assert ui.app.is_running
    file = ui.app.bench.session.file
    assert file.is_saved
    if file.path.exists():
        assert list(map(shape, StudyFile.open(file.path).games.values())) == list(map(shape, file.games.values()))


@pytest.mark.parametrize(("seed", "rules", "moves"), [(1, "3x3k3", G), (2, "renju", "h8 h9 i9 g7 j10")])
async def test_a_monkey_breaks_nothing(seed, rules, moves):
    await monkey(seed, rules, moves, 80)
