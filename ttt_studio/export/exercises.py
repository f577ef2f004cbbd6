"""Exercises as a page to solve them on, a sheet with its key, or a study for guess mode."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ttt_studio.analysis.exercise import Exercise
from ttt_studio.errors import NotationError
from ttt_studio.export.diagram import page_board
from ttt_studio.export.exercise_sheet import write_markdown_sheet, write_pdf_sheet
from ttt_studio.export.html import WEB, render_page
from ttt_studio.game import Line
from ttt_studio.storage import Destination
from ttt_studio.study import Note, Study
from ttt_studio.study.notes import ANONYMOUS

TITLE = "Exercises"

Writer = Callable[[Sequence[Exercise], str, Destination], list[Path]]
"""Takes the exercises and their title, and returns the files that it wrote."""


def export_exercises(
    exercises: Sequence[Exercise],
    path: Path | str,
    title: str = TITLE,
    *,
    inputs: Iterable[Path | str] = (),
    force: bool = False,
) -> list[Path]:
    """Writes what the path's ending names, and returns the files. Raises `SaveError` rather than lose anything."""
    destination = checked_destination(path, inputs, force)
    write, _ = _target(destination.path)
    return write(exercises, title, destination)


def checked_destination(path: Path | str, inputs: Iterable[Path | str] = (), force: bool = False) -> Destination:
    """Raises, before any search, what `export_exercises` would whatever the exercises."""
    _, check = _target(Path(path))
    destination = Destination(path, inputs, force)
    check(destination)
    return destination


def exercise_study(exercise: Exercise, number: int) -> Study:
    """Returns a game that starts from the exercise's position. Its played line is the answer."""
    start = Line.start(exercise.line.rules, exercise.line.position)
    played = start.extend(exercise.play_after(exercise.answers[0]))
    study = Study.of(played, title=f"Exercise {number}: {exercise.question}", event=exercise.origin)
    shown = exercise.answers if exercise.tempting is None else (*exercise.answers, exercise.tempting)
    for move in shown:
        study = study.fork(start.extend(exercise.play_after(move)))
        glyph = "!" if move in exercise.answers else "?"
        notes = [Note("comment", exercise.comment_on(move), ANONYMOUS), Note("glyph", glyph, ANONYMOUS)]
        study = study.annotate(start.play(move), notes)
    return study


def exercise_page(exercises: Sequence[Exercise], title: str) -> str:
    """Returns one self-contained page, on which each is solved and a wrong try is refuted."""
    starts = [Line.start(each.line.rules, each.line.position) for each in exercises]
    data = [_page_fields(exercise, start) for exercise, start in zip(exercises, starts, strict=True)]
    return render_page(WEB / "exercises.html", [WEB / "exercises.js"], [WEB / "exercises.css"], title=title, data=data)


def _page_fields(exercise: Exercise, start: Line) -> dict[str, object]:
    names = start.rules.names
    tries = {}
    for move in exercise.analysis.moves:
        tries[names[move]] = {
            "play": " ".join(names[each] for each in exercise.play_after(move)),
            "text": exercise.comment_on(move),
        }
    return {
        "board": page_board(start),
        "question": exercise.question,
        "rules": str(start.rules),
        "origin": exercise.origin,
        "answers": [names[move] for move in exercise.answers],
        "unproven": [names[move] for move in exercise.unproven],
        "solution": exercise.solution,
        "tries": tries,
    }


def _write_page(exercises: Sequence[Exercise], title: str, destination: Destination) -> list[Path]:
    destination.write_page(exercise_page(exercises, title))
    return [destination.path]


def _write_study(exercises: Sequence[Exercise], title: str, destination: Destination) -> list[Path]:
    destination.write_studies([exercise_study(exercise, number) for number, exercise in enumerate(exercises, 1)])
    return [destination.path]


_TARGETS: dict[str, tuple[Writer, Callable[[Destination], None]]] = {
    ".html": (_write_page, Destination.check_page),
    ".pdf": (write_pdf_sheet, Destination.check_picture),
    ".md": (write_markdown_sheet, Destination.check_page),
    ".sgf": (_write_study, Destination.check_no_input),
}


def _target(path: Path) -> tuple[Writer, Callable[[Destination], None]]:
    if path.suffix.lower() not in _TARGETS:
        raise NotationError(f"{path}: exercises go to a page (.html), a sheet (.pdf or .md) or a study (.sgf)")
    return _TARGETS[path.suffix.lower()]
