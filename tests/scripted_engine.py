"""A Gomocup engine that plays the first free cell, or misbehaves as its argument says. It logs what it is told.

A second argument is what it prints while it thinks, with `{cell}` for its move.
"""

import sys
import time
from itertools import product
from pathlib import Path

USUAL_THOUGHT = "DEBUG x\nMESSAGE Depth 2-3 | Eval +M7 | Time 0ms | {cell} O15 O15"

manner, thought = [*sys.argv[1:], USUAL_THOUGHT][:2]
taken, side = set(), 0
for command in map(str.strip, sys.stdin):
    with Path("engine.log").open("a") as log:
        print(command, file=log)
    if command.startswith("START"):
        side = int(command.split()[1])
        print("MESSAGE hello\n" + ("ERROR Unsupported board size!" if manner == "refuses" else "OK"), flush=True)
    elif command == "BOARD":
        taken = set()
    elif command[:1].isdigit():
        taken.add(command.rpartition(",")[0])
    elif command == "DONE":
        if manner == "hangs":
            time.sleep(60)
        if manner == "crashes":
            sys.exit(3)
        y, x = next((y, x) for y, x in product(range(side), repeat=2) if f"{x},{y}" not in taken)
        print(thought.format(cell=f"{chr(65 + x)}{y + 1}"))
        print({"cheats": min(taken, default="99,99")}.get(manner, f"{x},{y}"), flush=True)
    elif command == "END":
        break
