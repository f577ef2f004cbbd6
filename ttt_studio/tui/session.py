"""What the workbench is looking at: an open file, one of its games and a place in it. No widgets."""

from collections.abc import Callable
from typing import NamedTuple

from ttt_studio.errors import SaveError, StudioError
from ttt_studio.game import Line, Side
from ttt_studio.storage import Editor, StudyFile, places
from ttt_studio.study import Node, Note, Study
from ttt_studio.study.cursor import Cursor
from ttt_studio.study.history import Step
from ttt_studio.tui.quiz import Quiz, censored

_NO_GAME = Study.new()
"""Stands in until a feed has its first game."""


class Opponent(NamedTuple):
    name: str
    side: Side


class Session:
    def __init__(self, file: StudyFile, key: str | None, author: str, is_live: bool = False) -> None:
        self.is_live = is_live
        """A feed owns the played lines."""
        self.editor = Editor(file, author)
        self.save_error = ""
        self.folds: dict[str, set[Line]] = {}
        self._cursors: dict[str, Cursor] = {}
        self.is_archived = False
        self.opponent: Opponent | None = None
        self.quiz: Quiz | None = None
        self._repeatable: Step | None = None
        self.switch_to(key or next(iter(file.games), ""))

    @property
    def file(self) -> StudyFile:
        return self.editor.file

    @property
    def author(self) -> str:
        return self.editor.author

    @property
    def line(self) -> Line:
        return self.cursor.line

    @property
    def shown(self) -> Study:
        """The study as panes may show it."""
        return censored(self.study, self.line) if self.quiz else self.study

    @property
    def node(self) -> Node:
        return self.shown[self.line]

    @property
    def what_if(self) -> str:
        """The banner for a cursor that has left the played line."""
        left_at = self.study.played.shared_with(self.line).ply
        return f"WHAT-IF from move {left_at + 1}" if left_at < self.line.ply else ""

    @property
    def own_comment(self) -> Note | None:
        return next((note for note in reversed(self.node.comments) if note.author == self.author), None)

    @property
    def cursor(self) -> Cursor:
        return self._cursors[self.study.key]

    @cursor.setter
    def cursor(self, cursor: Cursor) -> None:
        self._cursors[self.study.key] = cursor

    @property
    def save_state(self) -> tuple[bool, str]:
        return self.file.is_saved, self.save_error

    def switch_to(self, key: str) -> None:
        """Show another game, where it was left."""
        self.study = study = self.file.games.get(key, _NO_GAME)
        self.cursor = self._cursors.get(key, Cursor.at(study, study.start)).refreshed(study)
        self.recording = not (study.root.children or self.is_live)
        """Moves at the end of the played line lengthen it."""
        self.grid = study.rules.rows
        """The cells as they are shown, which may be turned or flipped."""

    def catch_up(self) -> bool:
        """Move to the file's latest version of the game; say whether that is new."""
        latest = self.file.games.get(self.study.key)
        if latest is self.study or not self.file.games:
            return False
        if latest and latest.start == self.study.start:
            self.study = latest
            self.cursor = self.cursor.refreshed(latest)
        else:
            del self._cursors[self.study.key]
            self.switch_to(self.file.game().key)
        return True

    def go(self, line: Line) -> None:
        """Stay on the line being followed if `line` is a part of it."""
        on_the_way = self.cursor.end.starts_with(line) and not self.study.is_played(line)
        self.cursor = self.cursor.to_ply(line.ply) if on_the_way else Cursor.at(self.study, line)

    def edit(
        self, label: str, change: Callable[[Study], Study], at: Line | None = None, amend: Step | None = None
    ) -> Step | None:
        step = self.editor.edit(self.study.key, label, at or self.line, change, amend)
        self._repeatable = None
        self.catch_up()
        return step

    def require_own_game(self) -> None:
        if self.is_live:
            raise StudioError("the played line of a live game follows its feed")

    def edit_again(self, label: str, change: Callable[[Study], Study]) -> None:
        """An edit whose repeats, as when cycling through choices, make one undo step."""
        last = self._repeatable
        is_repeat = last is not None and (last.label, last.key, last.change.at) == (label, self.study.key, self.line)
        self._repeatable = self.edit(label, change, amend=last if is_repeat else None)

    def play(self, line: Line) -> None:
        """Go to `line`, adding it to the study if it is new."""
        played = self.study.played
        if self.recording and line.ply > played.ply and line.starts_with(played):
            self.edit(f"play {line.label}", lambda study: study.set_played(line), line)
        else:
            self.edit(f"what-if {line.label}", lambda study: study.fork(line), line)
        self.go(line)

    def show_step(self, step: Step) -> None:
        """Go to where an edit was undone or redone."""
        if step.key != self.study.key:
            self.switch_to(step.key)
        self.catch_up()
        self.go(self.study.path(step.change.at)[-1].line)

    def sync(self) -> None:
        """Save, and take in what others saved. Safe to call from another thread."""
        try:
            is_first_save = not self.file.is_saved and not self.file.path.exists()
            self.editor.save()
            self.file.refresh()
            self.save_error = ""
            if is_first_save:
                places.remember(self.file.origin)
        except StudioError as error:
            self.save_error = str(error)

    def close(self) -> list[str]:
        """Save for the last time, elsewhere if need be. Returns what the user must be told."""
        self.sync()
        try:
            return [] if self.file.is_saved else [f"{self.save_error}; your edits are in {self.editor.rescue()}"]
        except SaveError as error:
            return [self.save_error, str(error)]
        finally:
            self.editor.close()
