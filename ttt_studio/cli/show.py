"""The `show` command."""

import shutil
import textwrap
from collections.abc import Iterator
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ttt_studio.cli.board import board_text
from ttt_studio.cli.options import GameNumber, Json, Reading
from ttt_studio.cli.output import say, say_json
from ttt_studio.cli.source import Source
from ttt_studio.formats.dates import date_of
from ttt_studio.formats.reading import collector_paused
from ttt_studio.game.openings import opening_of
from ttt_studio.study import Node, Study, captions
from ttt_studio.study.outline import Outline


def show(
    file: Path,
    /,
    *,
    json: Json = False,
    tree: Annotated[bool, Parameter(show_default=False)] = False,
    game: GameNumber = None,
    reading: Reading = Reading(),
) -> int:
    """Print the board, lines and notes of each game.

    Parameters
    ----------
    file
        A study, or the name of a sample.
    tree
        List every node, not just those with notes.
    """
    with collector_paused():
        return _print_games(Source(file, reading, game), json, tree)


def _print_games(source: Source, json: bool, tree: bool) -> int:
    for index, (number, study) in enumerate(source.games.items()):
        if json:
            say_json(source.keys(number) | game_fields(study, tree))
            continue
        text = "\n".join(_described(study, tree))
        if len(source.games) > 1:
            text = f"Game {number} · {text}"
        say(f"\n{text}" if index else text)
    return source.status


def game_fields(study: Study, tree: bool) -> dict[str, object]:
    """Returns a game's JSON, with every node if `tree` is set."""
    details = study.details
    opening = opening_of(study.played)
    fields: dict[str, object] = {
        "rules": str(study.rules),
        "rules_assumed": study.assumed,
        **{name: details.get(name) for name in ("x", "o", "title", "event")},
        "date": date_of(study),
        "result": study.result,
        "result_text": details.get("result"),
        "opening": {"id": opening.id, "name": opening.name} if opening else None,
        "swap": captions.swap(study) or None,
        "fifth_moves": captions.fifth_moves(study) or None,
        "moves": study.played.names,
        "hash": study.played.hash,
        "nodes": _count(study.root),
    }
    if tree:
        fields["tree"] = [_node_fields(node) for node in study]
    return fields


def _count(root: Node) -> int:
    """A level at a time, which is several times quicker than a walk in order."""
    count, level = 0, [root]
    while level:
        count += len(level)
        level = list(chain.from_iterable(map(attrgetter("children"), level)))
    return count


def _node_fields(node: Node) -> dict[str, object]:
    names = node.line.rules.names
    marks = [{"kind": m.kind, "cells": [names[cell] for cell in m.cells], "text": m.text} for m in node.marks]
    extras = {"glyph": node.glyph, "name": node.name, "marks": marks}
    return {
        "line": node.line.names,
        "comments": [{"author": note.author, "text": note.text} for note in node.comments],
    } | {name: value for name, value in extras.items() if value}


def _described(study: Study, every_node: bool) -> Iterator[str]:
    outcome = captions.result_caption(study) or f"{study.played.to_move.upper()} to move"
    yield " · ".join(filter(None, [captions.title(study), captions.facts(study), outcome]))
    yield from ("", board_text(study.played), "")
    for row in Outline(study, shutil.get_terminal_size().columns, lambda node: len(node.label) + 2):
        yield row.margin + "  ".join([node.label for node in row.nodes])
    for node in study:
        notes = _worded_notes(study, node) if node.notes else []
        if notes or every_node:
            yield f"\n{str(node.line) or 'start'}{node.glyph}"
            yield from (textwrap.indent(note, "    ") for note in notes)


def _worded_notes(study: Study, node: Node) -> list[str]:
    notes = [f"“{note.text}”" for note in node.notes if note.kind == "name"]
    notes += [f"{note.author}: {note.text}" for note in node.comments]
    if node.marks:
        notes.append("marks: " + ", ".join(captions.mark_caption(study, mark) for mark in node.marks))
    return notes
