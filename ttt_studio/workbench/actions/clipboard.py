"""Copying and pasting."""

import json
from dataclasses import replace

from ttt_studio.errors import IllegalMoveError, NotationError, ReadError
from ttt_studio.formats import read_pasted
from ttt_studio.formats.sgf import write_sgf
from ttt_studio.game import Line
from ttt_studio.game.encodings import inspect
from ttt_studio.game.results import split_result
from ttt_studio.study import Study
from ttt_studio.text import counted
from ttt_studio.workbench.actions.games import add_games
from ttt_studio.workbench.actions.registry import Group
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.dialogs import Prompt
from ttt_studio.workbench.mode import Effect
from ttt_studio.workbench.opening import tell_oddities
from ttt_studio.workbench.playing import play

action = Group("Copy and paste", Effect.HARMLESS)


@action("Copy the moves", "y")
def copy_moves(bench: Workbench) -> None:
    line = bench.place.line
    bench.copy(str(line), counted(line.ply, "move"))


@action("Copy the game as SGF", "X", effect=Effect.REVEALS)
def copy_sgf(bench: Workbench) -> None:
    bench.copy(write_sgf([bench.place.study]), "the game as SGF, with its lines and notes")


@action("Copy the inspector as JSON", "Y")
def copy_inspector(bench: Workbench) -> None:
    bench.copy(json.dumps(inspect(bench.place.line)), "the inspector")


@action("Paste moves, a link or a whole game", effect=Effect.EDITS)
def paste_moves(bench: Workbench) -> None:
    advice = "Moves from the start, a link or SGF. Pasting straight onto the board works too."
    bench.dialog = Prompt("Paste", lambda text: take_pasted(bench, text), bench.host.clipboard, advice)


def take_pasted(bench: Workbench, text: str) -> None:
    """Plays bare moves from the start of this game, and adds anything else to the file as games of their own.

    Raises `StudioError` if nothing in the text can be read.
    """
    if not text.strip() or not bench.allows(Effect.EDITS):
        return
    line = _bare_moves(bench, text)
    if line is not None:
        play(bench, line)
        return
    records = read_pasted(text, bench.session.study.rules)
    studies = [record.study for record in records if record.study is not None]
    problems = [record.problem for record in records if record.problem is not None]
    if not studies:
        raise problems[0] if problems else ReadError("the pasted text holds no game")
    tell_oddities(bench, problems, [remark for record in records for remark in record.remarks])
    if len(studies) == 1 and _fills_blank(bench.session.study, studies[0]):
        (pasted,) = studies
        bench.session.edit("paste a game", lambda blank: replace(pasted, key=blank.key))
    else:
        add_games(bench, studies)
    bench.session.place.go(bench.session.study.played)


def _bare_moves(bench: Workbench, text: str) -> Line | None:
    """The line, if the text is only moves on this board. A result after them makes it a game's record."""
    _, result = split_result(text)
    if result:
        return None
    try:
        return bench.session.study.start.extend(text, bench.options.cells)
    except NotationError:
        return None
    except IllegalMoveError:
        if len(text.strip().splitlines()) > 1:
            return None  # Each line may be a game.
        raise


def _fills_blank(study: Study, pasted: Study) -> bool:
    return not study.root.children and not study.root.notes and study.start == pasted.start
