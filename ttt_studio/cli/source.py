"""The file that a command was pointed at."""

from pathlib import Path

from ttt_studio import analysis, export
from ttt_studio.cli.options import Reading
from ttt_studio.cli.output import OK, REFUSED, complain, notice
from ttt_studio.game import Rules
from ttt_studio.storage import StudyFile
from ttt_studio.study import Study


class Source:
    """Its games, or the one asked for. Opening it reports what could not be read."""

    def __init__(self, path: Path, reading: Reading, game: int | None) -> None:
        self.file = file = StudyFile.open(path, reading.options)
        self.games: dict[int, Study] = file.numbered if game is None else {game: file.game(game)}
        problems = [problem for number, problem in file.problems.items() if game in (None, number)]
        self.status = REFUSED if problems else OK
        for problem in problems:
            complain(problem)
        for number, remark in file.remarks.items():
            if game in (None, number):
                notice(remark)
        if file.path != file.origin and file.path.exists():
            notice(f"{file.origin}: read with your edits, from {file.path}")

    @property
    def rules(self) -> set[Rules]:
        return {study.rules for study in self.games.values()}

    def write(self, studies: list[Study], output: Path, findings: "analysis.Findings") -> None:
        """Write new versions of the games. Into their own file they go as any edit does, beside other writers'."""
        if output.resolve() not in (self.file.origin.resolve(), self.file.path.resolve()):
            export.export_studies(studies, output, findings=findings)
            return
        if changed := {study.key: study for study in studies if study is not self.file.games[study.key]}:
            self.file.update_all(lambda games: games | changed)
        self.save()

    def save(self) -> None:
        self.file.save()
        if self.file.path != self.file.origin:
            notice(f"{self.file.origin} is left as it is; the edit is in {self.file.path}")

    def keys(self, number: int) -> dict[str, object]:
        """What a game's JSON begins with."""
        return {"file": str(self.file.origin), "game": number}
