"""Exporting from the workbench."""

from __future__ import annotations

import asyncio
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from ttt_studio.errors import StudioError
from ttt_studio.export import Merge, Selection, export_studies
from ttt_studio.export.targets import FORMATS, ending_of
from ttt_studio.study.notes import ANALYSIS
from ttt_studio.text import printable
from ttt_studio.tui.actions.registry import Choice, Group, ask, pick

if TYPE_CHECKING:
    from ttt_studio.tui.workbench import Workbench

action = Group("Publish")


@action("Export", "x")
def export(bench: Workbench) -> None:
    session, view = bench.session, bench.view
    whole = Selection(merge=view.merge, authors=view.authors)

    def offer(words: str, ending: str, suffix: str, selection: Selection) -> Choice:
        name = f"{session.file.origin.stem}{suffix}.{ending}"
        write = partial(_export, bench, selection)
        return Choice(words, f".{ending}", partial(ask, bench, "Export to", write, name, f"In {Path.cwd()}"))

    def next_merge() -> None:
        merges = get_args(Merge)
        view.merge = merges[(merges.index(view.merge) + 1) % len(merges)]
        export(bench)

    board = whole._replace(at=session.line, diagram=True)
    choices = [
        *(offer(words, ending, "-export" * (ending == "sgf"), whole) for ending, words in FORMATS.items()),
        offer("Diagram of this board", "svg", f"-move-{session.line.ply}", board),
        Choice("Change which twins are joined", view.merge, next_merge),
        Choice("Change whose notes are kept", ", ".join(view.authors or ["everyone's"]), partial(_pick_authors, bench)),
    ]
    pick(bench, "Export", choices)


def _pick_authors(bench: Workbench) -> None:
    def keep(authors: list[str] | None) -> None:
        bench.view.authors = authors
        export(bench)

    people = sorted({note.author for node in bench.session.study for note in node.notes} - {ANALYSIS})
    choices = [Choice("Everyone's", "", partial(keep, None)), Choice("All but the analysis", "", partial(keep, people))]
    pick(bench, "Notes to export", choices + [Choice(name, "", partial(keep, [name])) for name in (*people, ANALYSIS)])


def _export(bench: Workbench, selection: Selection, name: str) -> None:
    path, study = Path(name).expanduser(), bench.session.study
    ending_of(path)

    async def write() -> None:
        try:
            await asyncio.to_thread(export_studies, study, path, selection, bench.analyst.findings)
            bench.notify(printable(f"Exported {path.resolve()}"), markup=False)
        except StudioError as error:
            bench.warn(str(error))

    bench.say(f"Exporting {path}…")
    bench.run_worker(write())
