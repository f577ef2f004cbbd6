"""The file that a command was pointed at, and the place in it."""

from pathlib import Path
from typing import NoReturn

from ttt_studio import analysis, export
from ttt_studio.cli.advice import advised
from ttt_studio.cli.options import Reading
from ttt_studio.cli.output import OK, REFUSED, UsageError, complain, notice
from ttt_studio.errors import IllegalMoveError, NotationError, StudioError
from ttt_studio.game import Line, Rules
from ttt_studio.storage import StudyFile
from ttt_studio.study import Study
from ttt_studio.text import quoted

_NAMES_SHOWN = 5


class Source:
    """Its games, or the one asked for. Opening it reports what could not be read."""

    def __init__(self, path: Path, reading: Reading, game: int | None) -> None:
        self.file = file = StudyFile.open(path, reading.options)
        self.games: dict[int, Study] = file.numbered if game is None else {game: file.game(game)}
        problems = [problem for number, problem in file.problems.items() if game in (None, number)]
        self.status = REFUSED if problems else OK
        for problem in problems:
            complain(advised(problem))
        for number, remark in file.remarks.items():
            if game in (None, number):
                notice(remark)
        if file.path != file.origin and file.path.exists():
            notice(f"{file.origin}: read with your edits, from {file.path}")

    @property
    def rules(self) -> set[Rules]:
        return {study.rules for study in self.games.values()}

    @property
    def inputs(self) -> list[Path]:
        """The files that an export of these games must not replace."""
        return self.file.paths

    def write(self, studies: list[Study], output: Path, findings: "analysis.Findings", force: bool = False) -> None:
        """Write new versions of the games. Into their own study they go as any edit does, beside other writers'."""
        if not self.file.is_at(output):
            export.export_studies(studies, output, findings=findings, inputs=self.inputs, force=force, tell=notice)
            return
        changed = {study.key: study for study in studies if study is not self.file.games[study.key]}
        if changed:
            self.file.update_all(lambda games: games | changed)
        self.save()

    def check_output(self, output: Path, force: bool = False) -> None:
        """Raises, before long work is done, what `write` would whatever the result."""
        if not self.file.is_at(output):
            export.check_export(output, self.inputs, force)

    def save(self) -> None:
        self.file.save()
        if self.file.path != self.file.origin:
            notice(f"{self.file.origin} is left as it is; the edit is in {self.file.path}")

    def keys(self, number: int) -> dict[str, object]:
        """Returns what a game's JSON begins with."""
        return {"file": str(self.file.origin), "game": number}


def place(study: Study, at: str | None, after: int | None, cells: str | None = None) -> Line:
    """Returns the line that `--at` or `--after` names, or else the start. Moves need not be in the study."""
    if after is not None:
        if at:
            raise UsageError("--at and --after both name a place; give one of them")
        return study.after(after)
    if not at:
        return study.start
    try:
        line = study.start.extend(at, cells)
    except (NotationError, IllegalMoveError) as error:
        return study.line_named(at) or _no_such_line(study, error)
    if line.ply and study.find(line):
        return line
    return study.line_named(at) or line  # A name such as "X wins" also reads as no moves and a result.


def _no_such_line(study: Study, error: StudioError) -> NoReturn:
    names = [quoted(node.name) for node in study.named_lines()[:_NAMES_SHOWN]]
    if names and isinstance(error, NotationError) and not error.remedy:
        raise NotationError(f"{error}; nor is it a line's name, such as {', '.join(names)}") from None
    raise error
