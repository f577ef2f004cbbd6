"""An open file: which of its games is in view, edits to that game, and whether they are saved."""

from collections.abc import Callable

from ttt_studio.errors import StudioError
from ttt_studio.game import Line
from ttt_studio.storage import Editor, StudyFile, places
from ttt_studio.study import Note, Study
from ttt_studio.study.history import Step
from ttt_studio.workbench.place import Place

_NO_GAME = Study.new()
"""Stands in until a feed has its first game."""


class Session:
    def __init__(self, file: StudyFile, author: str, key: str | None = None, is_live: bool = False) -> None:
        self.editor = Editor(file, author)
        self.is_live = is_live
        """A feed owns the played lines."""
        self.is_archived = False
        """The game came from the archive, so the explorer finds it there."""
        self.save_error: StudioError | None = None
        self._places: dict[str, Place] = {}
        self._repeatable: Step | None = None
        self._is_among_recent = False
        self.switch_to(key or next(iter(file.games), ""))

    @property
    def file(self) -> StudyFile:
        return self.editor.file

    @property
    def author(self) -> str:
        return self.editor.author

    @property
    def study(self) -> Study:
        return self.place.study

    @property
    def line(self) -> Line:
        return self.place.line

    @property
    def own_comment(self) -> Note | None:
        """The user's latest comment on the move in view."""
        own = [note for note in self.place.node.comments if note.author == self.author]
        return own[-1] if own else None

    def switch_to(self, key: str) -> None:
        """Shows another game, where it was left."""
        study = self.file.games.get(key, _NO_GAME)
        place = self._places.get(key)
        if place is not None and place.study.start == study.start:
            place.follow(study)
        else:
            place = self._places[key] = Place(study)
        self.place: Place = place

    def catch_up(self) -> None:
        """Moves to the file's latest version of the game, or to the first game if this one has gone."""
        games = self.file.games
        if not games or games.get(self.study.key) is self.study:
            return
        self.switch_to(self.study.key if self.study.key in games else next(iter(games)))

    def edit(
        self, label: str, change: Callable[[Study], Study], at: Line | None = None, amend: Step | None = None
    ) -> Step | None:
        """Returns the undo step, or None if nothing changed. `amend` is an earlier draft of this step."""
        step = self.editor.edit(self.study.key, label, at or self.line, change, amend)
        self._repeatable = None
        self.catch_up()
        return step

    def edit_again(self, label: str, change: Callable[[Study], Study]) -> None:
        """An edit whose repeats, as when cycling through choices, make one undo step."""
        last = self._repeatable
        is_repeat = last is not None and last.label == label and last.key == self.study.key
        is_here = last is not None and last.change.at == self.line
        self._repeatable = self.edit(label, change, amend=last if is_repeat and is_here else None)

    def require_own_game(self) -> None:
        """Raises `StudioError` if the played line is not the user's to change."""
        if self.is_live:
            raise StudioError("the played line of a live game follows its feed")

    def show_step(self, step: Step) -> None:
        """Goes to where an edit was undone or redone."""
        if step.key not in self.file.games:
            self.catch_up()
            return
        self.switch_to(step.key)
        self.place.go(self.study.path(step.change.at)[-1].line)

    def save(self) -> None:
        """Saves, and takes in what others saved. A failure is kept in `save_error`. Safe in any thread."""
        self._put_among_recent()
        try:
            self.editor.save()
            self.save_error = None
        except StudioError as error:
            self.save_error = error

    def _put_among_recent(self) -> None:
        """It waits for the first save, so that a launch writes nothing before the board is painted."""
        if not self._is_among_recent and self.file.origin.exists():
            self._is_among_recent = True
            places.remember(self.file.origin)

    def secure(self) -> str:
        """Saves, elsewhere if need be, and returns what the user must be told of that.

        Raises `SaveError` if the edits could be put nowhere.
        """
        self.save()
        if self.file.is_saved:
            return ""
        cause = self.save_error
        return f"{cause}; your edits are in {self.editor.rescue()}"
