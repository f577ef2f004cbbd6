"""The games of the open file: going between them, adding, reordering and deleting."""

from collections.abc import Iterator, Sequence
from functools import partial

from ttt_studio.game import Line
from ttt_studio.game.results import result_words
from ttt_studio.storage import StudyFile, places
from ttt_studio.study import Study
from ttt_studio.study.captions import title
from ttt_studio.text import counted
from ttt_studio.workbench.actions.registry import Group
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.dialogs import Choice, Picker, PositionDraft, Prompt, holds_words
from ttt_studio.workbench.mode import Effect
from ttt_studio.workbench.modes.recording import Recording
from ttt_studio.workbench.opening import tell_oddities
from ttt_studio.workbench.rule_choices import rules_picker

action = Group("The games of this file", Effect.EDITS)


@action("Next game", "n", effect=Effect.HARMLESS)
def next_game(bench: Workbench) -> None:
    _change_game(bench, +1)


@action("Previous game", "p", effect=Effect.HARMLESS)
def previous_game(bench: Workbench) -> None:
    _change_game(bench, -1)


def _change_game(bench: Workbench, step: int) -> None:
    session = bench.session
    session.catch_up()
    keys = list(session.file.games)
    if len(keys) > 1:
        session.switch_to(keys[(keys.index(session.study.key) + step) % len(keys)])
    else:
        bench.say("This file has no other game.")


@action("Choose a game of this file", effect=Effect.REVEALS)
def choose_game(bench: Workbench) -> None:
    session = bench.session

    def found(words: str) -> Iterator[Choice]:
        for number, study in session.file.numbered.items():
            label = f"{number}  {title(study) or study.played}"
            result = result_words(study.result) if study.result else ""
            if holds_words(f"{label} {result}", words):
                yield Choice(label, result, partial(session.switch_to, study.key))

    bench.dialog = Picker("Games", found)


@action("Add a new game to this file")
def add_game(bench: Workbench) -> None:
    bench.dialog = rules_picker(bench, "Add a game", partial(_add_from, bench), bench.session.study.rules)


@action("Add a position to this file, as a chapter")
def add_chapter(bench: Workbench) -> None:
    bench.dialog = PositionDraft(bench.session.line, partial(_add_from, bench))


def _add_from(bench: Workbench, start: Line) -> None:
    add_games(bench, [Study.of(start)])
    recording = bench.mode(Recording)
    if recording is not None:
        recording.record_new_game()


@action("Add the games of another file to this one")
def add_file(bench: Workbench) -> None:
    def add(name: str) -> None:
        file = StudyFile.open(places.typed_path(name), bench.options)
        add_games(bench, list(file.games.values()))
        tell_oddities(bench, list(file.problems.values()), list(file.remarks.values()))

    bench.dialog = Prompt("Add from", add)


def add_games(bench: Workbench, studies: Sequence[Study]) -> None:
    """Adds them after the game in view, as one undo step, and shows the first."""
    session = bench.session
    after = session.study.key if session.study.key in session.file.games else None
    step = session.editor.add_games(studies, after)
    session.switch_to(step.key)
    bench.say(f"Added {counted(len(studies), 'game')} to this file. {bench.keymap.shown('undo')} takes that back.")


@action("Move this game earlier in the file", "<")
def move_game_up(bench: Workbench) -> None:
    if not bench.session.editor.move_game(bench.session.study.key, -1):
        bench.say("This game is the first already.")


@action("Move this game later in the file", ">")
def move_game_down(bench: Workbench) -> None:
    if not bench.session.editor.move_game(bench.session.study.key, +1):
        bench.say("This game is the last already.")


@action("Delete this game from the file")
def delete_game(bench: Workbench) -> None:
    session = bench.session
    session.require_own_game()
    keys = list(session.file.games)
    index = keys.index(session.study.key)
    session.editor.delete_game(keys.pop(index))
    session.switch_to(keys[min(index, len(keys) - 1)])
    bench.say(f"Deleted game {index + 1}. {bench.keymap.shown('undo')} brings it back.")
