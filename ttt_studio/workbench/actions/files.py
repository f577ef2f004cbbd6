"""New studies, opening files, saving elsewhere and quitting."""

from functools import partial
from pathlib import Path

from ttt_studio.errors import SaveError, StudioError
from ttt_studio.formats.sgf import write_sgf
from ttt_studio.game import Line, Rules
from ttt_studio.settings import ensure_settings_file
from ttt_studio.storage import StudyFile, places
from ttt_studio.study import Study
from ttt_studio.study.captions import title
from ttt_studio.workbench.actions.registry import Group
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.dialogs import Choice, Picker, PositionDraft, Prompt
from ttt_studio.workbench.mode import Effect
from ttt_studio.workbench.opening import open_file, open_path
from ttt_studio.workbench.replacing import offer_to_replace
from ttt_studio.workbench.rule_choices import RULES_ADVICE, rules_picker

action = Group("Files", Effect.EDITS)


@action("Open a sample, a recent study or a file", "o")
def open_study(bench: Workbench) -> None:
    def ask_for_path() -> None:
        bench.dialog = Prompt("Open", lambda name: open_path(bench, places.typed_path(name)))

    recent = [path for path in places.recent_files() if not places.is_sample(path)]
    choices = [
        *(Choice(path.name, f"recent · {path.parent.name}", partial(open_path, bench, path)) for path in recent),
        *(Choice(_sample_title(path), "sample", partial(open_path, bench, path)) for path in places.samples()),
        Choice("New game…", "", partial(new_game, bench)),
        Choice("Open a file…", "", ask_for_path),
    ]
    bench.dialog = Picker("Open", choices)


def _sample_title(path: Path) -> str:
    try:
        return title(StudyFile.open(path).game()) or path.stem
    except StudioError:
        return path.stem  # Opening it will say what is wrong.


@action("New game, of any size and rules", "ctrl+n")
def new_game(bench: Workbench) -> None:
    bench.dialog = rules_picker(bench, "New game", partial(_begin, bench))


@action("Set up a position")
def set_up(bench: Workbench) -> None:
    bench.dialog = PositionDraft(bench.session.line, partial(_begin, bench))


def _begin(bench: Workbench, start: Line) -> None:
    bench.session.save()  # An unsaved new game would not yet have taken its name.
    open_file(bench, StudyFile.blank(places.unused_study_path(), [Study.of(start)]))
    bench.say(f"Saves itself as {bench.session.file.path}")


@action("Switch the assumed rules")
def switch_rules(bench: Workbench) -> None:
    session = bench.session
    if not session.study.assumed:
        raise StudioError(f"the file states its rules, {session.study.rules}; start a new game for others")

    def reread(spelling: str) -> None:
        options = session.file.options._replace(rules=Rules.parse(spelling))
        open_path(bench, session.file.origin, options, session.study.key)

    bench.dialog = Prompt("Assume", reread, str(session.study.rules), RULES_ADVICE)


@action("Save as", "ctrl+s", effect=Effect.HARMLESS)
def save_as(bench: Workbench) -> None:
    from ttt_studio.export import suggested_path

    session = bench.session

    def save(name: str, force: bool = False) -> None:
        path = places.typed_path(name if name.lower().endswith(".sgf") else f"{name}.sgf")
        session.save()
        try:
            session.editor.save_as(path, force=force)
        except SaveError as error:
            offer_to_replace(bench, error, path, partial(save, name, force=True), partial(save_as, bench))
            return
        session.save_error = None
        bench.say(f"Now saving to {path.resolve()}")

    suggested = suggested_path(Path(f"{session.file.origin.stem}-copy.sgf"), session.file.paths)
    bench.dialog = Prompt("Save as", save, str(suggested), "Edits save themselves; this goes on in a copy")


@action("Settings: show where the file is", effect=Effect.HARMLESS)
def settings(bench: Workbench) -> None:
    bench.host.announce(f"Author, theme, marks and keys are set in {ensure_settings_file()}")


@action("Quit", "q", effect=Effect.HARMLESS)
def quit(bench: Workbench) -> None:
    try:
        rescue = bench.session.secure()
    except SaveError as error:
        _refuse_to_lose(bench, error)
        return
    if rescue:
        bench.parting_words.append(rescue)
    bench.host.exit()


def _refuse_to_lose(bench: Workbench, error: SaveError) -> None:
    def copy() -> None:
        bench.copy(write_sgf(bench.session.file.games.values()), "the whole study as SGF")

    bench.warn(error)
    choices = [
        Choice("Save them somewhere else…", "", partial(save_as, bench)),
        Choice("Copy the whole study as SGF", "", copy),
        Choice("Quit, and lose them", "", bench.host.exit),
    ]
    bench.dialog = Picker("Your edits could not be saved anywhere", choices)
