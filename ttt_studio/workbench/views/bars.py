"""What the status bar at the top and the key bar at the bottom say."""

from typing import NamedTuple

from ttt_studio.study.captions import rules_caption, title
from ttt_studio.workbench.actions.registry import ACTIONS, run
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.mode import Effect, Hint
from ttt_studio.workbench.modes.watching import Watching
from ttt_studio.workbench.playing import DIGIT_CELLS
from ttt_studio.workbench.pointing import pointed_candidate
from ttt_studio.workbench.spans import Do, Span, Spans

_HINTS: tuple[Hint, ...] = (
    (("back", "forward"), "scrub"),
    (("previous_line", "next_line"), "line"),
    (("type_moves",), "play"),
    (("comment",), "comment"),
    (("undo",), "undo"),
    (("back_to_game",), "game"),
    (("why",), "why"),
    (("export",), "export"),
    (("review",), "review"),
    (("whole_map",), "map"),
    (("glyph",), "glyph"),
    (("values",), "values"),
    (("palette",), "actions"),
    (("quit",), "quit"),
)
_POINTING_HINTS: tuple[Hint, ...] = ((("keep_line",), "keep this line"), (("point",), "next candidate"))


class StatusView(NamedTuple):
    name: str
    rules: str
    banners: Spans
    saving: Span


class KeyBarView(NamedTuple):
    hints: list[Spans]
    """As many are shown as fit, and the last always is."""


def status_view(bench: Workbench) -> StatusView:
    file = bench.session.file
    study = bench.place.study if bench.hides_future else bench.session.study  # A title may tell what comes.
    if bench.stage == "wall":
        return StatusView("Live games", "sharpest first", [], _saving(bench))
    name = title(study) or file.origin.stem
    if len(file.games) > 1 and study.key in file.games:
        name = f"{list(file.games).index(study.key) + 1}/{len(file.games)} · {name}"
    banners = [mode.banner for mode in bench.modes if mode.banner is not None]
    if bench.place is bench.session.place and not bench.place.is_in_game and bench.stage != "comparison":
        banners.insert(0, Span(f" ◆ WHAT-IF from move {bench.place.left_game_at + 1} ", "what-if cursor"))
    return StatusView(name, rules_caption(study), banners, _saving(bench))


def _saving(bench: Workbench) -> Span:
    session = bench.session
    file = session.file
    if session.save_error and not file.is_saved:
        return Span(" NOT SAVED ", "bad cursor", Do(run, bench, "save_as"))
    if not file.is_saved:
        state = "saving"
    elif file.path.exists():
        state = "saved"
    else:
        state = ""
    watching = bench.mode(Watching)
    if watching is not None:
        status = watching.watcher.status
        if status is None or not status.is_connected:
            return Span(" OFFLINE, retrying " if status else " connecting ", "bad cursor")
        return Span(f"● LIVE {state} ", "good bold" if watching.is_following else "faint")
    if file.path != file.origin:
        state = f"{state or 'edits go'} to {file.path.name}"
    return Span(f"{state} ", "faint")


def key_bar_view(bench: Workbench) -> KeyBarView:
    urgent = _urgent_words(bench)
    if urgent:
        return KeyBarView([urgent])
    hints = [hint for mode in bench.modes for hint in mode.hints]
    if pointed_candidate(bench) is not None:
        hints += _POINTING_HINTS
    taken = {name for names, _ in hints for name in names}
    if bench.stage == "wall":
        hints.append((("quit",), "quit"))
    else:
        allowed = min((mode.allows for mode in bench.modes), default=Effect.EDITS)
        for names, word in _HINTS:
            if taken.isdisjoint(names) and ACTIONS[names[0]].effect <= allowed:
                hints.append((names, word))
    return KeyBarView([_hint(bench, names, word) for names, word in (*hints, (("help",), "help"))])


def _urgent_words(bench: Workbench) -> Spans:
    watching, session = bench.mode(Watching), bench.session
    if watching and watching.alert and not bench.message and not bench.hides_future:
        alert = watching.alert
        return [Span(f" ! {alert.text} ", "mark cursor", Do(watching.show, alert.key) if alert.key else None)]
    if bench.dialog is not None:
        return [Span(f" {bench.dialog.hint}", "faint")]
    if bench.message:
        return [Span(f" {bench.message}", "good")]
    if session.save_error and not session.file.is_saved:
        cause = str(session.save_error).removeprefix(f"{session.file.path}: ")
        return [Span(f" {bench.keymap.shown('save_as')} saves elsewhere. ", "bad bold"), Span(cause, "bad")]
    return []


def _hint(bench: Workbench, names: tuple[str, ...], word: str) -> Spans:
    keys = "".join(bench.keymap.shown(name) for name in names)
    size = bench.place.study.rules.size
    if names == ("type_moves",) and size <= DIGIT_CELLS:
        keys = f"1-{size}"
    if not keys:
        return []
    click = Do(run, bench, names[-1])
    return [Span(f" {keys}", "bold", click), Span(f" {word} ", "faint", click)]
