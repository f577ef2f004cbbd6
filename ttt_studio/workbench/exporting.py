"""The export menu: what to write, of which games, and under what name."""

from functools import partial
from pathlib import Path
from typing import get_args

from ttt_studio.errors import SaveError
from ttt_studio.export import Selection, check_export, export_studies, suggested_path
from ttt_studio.export.graph_files import Page
from ttt_studio.export.targets import Target, target_of, targets
from ttt_studio.formats import write_games
from ttt_studio.game.identity import Merge
from ttt_studio.storage import places
from ttt_studio.study import Study
from ttt_studio.study.notes import ANALYSIS
from ttt_studio.text import counted
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.dialogs import Choice, Picker, Prompt
from ttt_studio.workbench.modes.proof import ProofWalk
from ttt_studio.workbench.preferences import next_after
from ttt_studio.workbench.replacing import offer_to_replace


class ExportMenu:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._file = bench.session.file
        self._settings = bench.view.export

    def offer(self) -> None:
        settings = self._settings
        choices = [self._choice(target) for target in targets() if self._can_write(target)]
        if len(self._file.games) > 1:
            games = "all of this file" if settings.all_games else "only this one"
            choices.append(Choice("Change which games are taken", games, self._switch_games))
        choices += [
            Choice("Change where it starts", "this move" if settings.from_here else "the start", self._switch_start),
            Choice("Change a graph's page", settings.page or "its own shape", self._next_page),
            Choice("Change which twins are joined", settings.merge, self._next_merge),
            Choice("Change whose notes are kept", ", ".join(settings.authors or ["everyone's"]), self._pick_authors),
        ]
        self._bench.dialog = Picker("Export", choices)

    def _can_write(self, target: Target) -> bool:
        """A format that cannot hold a board refuses even an empty game on it."""
        if not target.holds_games:
            return True
        starts = {study.start for study in self._games(target)}
        try:
            write_games([Study.of(start) for start in starts], target.ending)
        except SaveError:
            return False
        return True

    def _choice(self, target: Target) -> Choice:
        games = self._games(target)
        detail = f"{counted(len(games), 'game')} · .{target.ending}" if len(games) > 1 else f".{target.ending}"
        return Choice(target.description, detail, partial(self._ask_name, target))

    def _games(self, target: Target) -> list[Study]:
        place, settings = self._bench.place, self._settings
        is_whole_file = settings.all_games and not settings.from_here and place is self._bench.session.place
        if target.many_games and is_whole_file:
            return list(self._file.games.values())
        return [place.study]

    def _ask_name(self, target: Target) -> None:
        stem = self._file.origin.stem
        if target.diagram:
            stem += f"-move-{self._bench.place.line.ply}"
        name = suggested_path(Path(f"{stem}.{target.ending}"), self._file.paths)
        self._bench.dialog = Prompt("Export to", partial(self._write, target), str(name), f"In {Path.cwd()}")

    def _write(self, offered: Target, name: str, force: bool = False) -> None:
        bench, settings, inputs = self._bench, self._settings, self._file.paths
        path = places.typed_path(name)
        try:
            check_export(path, inputs, force, diagram=offered.diagram)
        except SaveError as refusal:
            self._offer_to_replace(refusal, offered, name)
            return
        target = target_of(path, offered.diagram)  # The user may have typed another ending.
        proof = bench.mode(ProofWalk)
        at = proof.start if proof else bench.place.study.start
        if target.diagram or settings.from_here:
            at = bench.place.line
        selection = Selection(
            at=at if at.ply else "",
            merge=settings.merge,
            page=settings.page,
            authors=settings.authors,
            diagram=target.diagram,
        )
        games, findings = self._games(target), bench.analyst.findings
        left_out: list[str] = []

        def write() -> SaveError | None:
            try:
                export_studies(games, path, selection, findings, inputs=inputs, force=force, tell=left_out.append)
            except SaveError as refusal:
                return refusal
            return None

        def report(refusal: SaveError | None) -> None:
            bench.say("")
            if refusal is None:
                bench.host.announce("\n".join([f"Exported {path.resolve()}", *left_out]))
            elif bench.dialog is None:
                self._offer_to_replace(refusal, offered, name)
            else:
                raise refusal

        bench.say(f"Exporting {path}…")
        bench.in_background(write, report)

    def _offer_to_replace(self, refusal: SaveError, target: Target, name: str) -> None:
        replace = partial(self._write, target, name, force=True)
        offer_to_replace(self._bench, refusal, Path(name), replace, partial(self._ask_name, target))

    def _switch_games(self) -> None:
        self._settings.all_games = not self._settings.all_games
        self.offer()

    def _switch_start(self) -> None:
        self._settings.from_here = not self._settings.from_here
        self.offer()

    def _next_page(self) -> None:
        self._settings.page = next_after(self._settings.page, (None, *get_args(Page)))
        self.offer()

    def _next_merge(self) -> None:
        self._settings.merge = next_after(self._settings.merge, get_args(Merge))
        self.offer()

    def _pick_authors(self) -> None:
        def keep(authors: list[str] | None) -> None:
            self._settings.authors = authors
            self.offer()

        people = sorted({note.author for node in self._bench.place.study for note in node.notes} - {ANALYSIS})
        choices = [
            Choice("Everyone's", "", partial(keep, None)),
            Choice("All but the analysis", "", partial(keep, people)),
            *(Choice(name, "", partial(keep, [name])) for name in (*people, ANALYSIS)),
        ]
        self._bench.dialog = Picker("Notes to export", choices)
