"""The status bar at the top and the key bar at the bottom."""

from functools import partial

from ttt_studio.study.captions import rules_caption, title
from ttt_studio.tui.actions import ACTIONS
from ttt_studio.tui.panes.pane import Pane, Span, Spans, fitted, width_of

_LIVE_HINTS = ((("go_live",), "live"), (("wall",), "wall"), (("share",), "publish"))
_HINTS = (
    (("back", "forward"), "scrub"),
    (("previous_line", "next_line"), "line"),
    (("type_moves",), "play"),
    (("comment",), "comment"),
    (("undo",), "undo"),
    (("back_to_game",), "game"),
    (("export",), "export"),
    (("glyph",), "glyph"),
    (("review",), "review"),
    (("values",), "values"),
    (("palette",), "actions"),
    (("quit",), "quit"),
)


class StatusBar(Pane):
    def paint(self, width: int, height: int) -> list[Spans]:
        session, look = self.bench.session, self.look
        file, study = session.file, session.shown
        banner = self._banner()
        saving = self._saving(max(width - width_of([banner]) - 20, 12))
        place = (
            f"{list(file.games).index(study.key) + 1}/{len(file.games)} · "
            if len(file.games) > 1 and study.key in file.games
            else ""
        )
        room = width - width_of([banner, saving]) - 3
        name = fitted(place + (title(study) or file.origin.stem), room)
        left = [Span(f" {name}", look.bold)]
        if width_of(left) + len(rules := f" · {rules_caption(study)}") <= room:
            left.append(Span(rules, look.faint))
        spare = width - width_of([*left, banner, saving])
        return [[*left, Span(" " * (spare // 2)), banner, Span(" " * (spare - spare // 2)), saving]]

    def _banner(self) -> Span:
        session, look = self.bench.session, self.look
        against = f"v {session.opponent.name} ({session.opponent.side.upper()}) " if session.opponent else ""
        if session.quiz:
            return Span(f" ? {session.quiz.score or 'QUIZ'} ", look.mark + look.cursor)
        if session.what_if:
            return Span(f" ◆ {session.what_if} {against}", look.what_if + look.cursor)
        if against:
            return Span(f" {against}", look.mark + look.cursor)
        if session.recording and not session.study.played.result:
            return Span("● RECORDING", look.bad + look.bold)
        return Span("")

    def _saving(self, room: int) -> Span:
        session, look = self.bench.session, self.look
        file = session.file
        if session.save_error and not file.is_saved:
            return Span(" NOT SAVED ", look.bad + look.cursor, partial(ACTIONS["save_as"].run, self.bench))
        state = "saving" if not file.is_saved else "saved" if file.path.exists() else ""
        if watch := self.bench.live:
            if watch.status and watch.status.is_connected:
                return Span(f"● LIVE {state} ", look.good + look.bold if watch.is_following else look.faint)
            return Span(" OFFLINE, retrying " if watch.status else " connecting ", look.bad + look.cursor)
        if file.path != file.origin:
            state = f"{state or 'edits go'} to {file.path.name}"
        return Span(fitted(state, room) + " ", look.faint)


class KeyBar(Pane):
    def paint(self, width: int, height: int) -> list[Spans]:
        bench, look = self.bench, self.look
        if (watch := bench.live) and (alert := watch.alert) and not (bench.message or bench.session.quiz):
            go = partial(watch.show, alert.key) if alert.key else None
            return [[Span(f" ! {fitted(alert.words, width - 4)} ", look.mark + look.cursor, go)]]
        if bench.entry:
            return [[Span(" " + fitted(bench.entry.hint, width - 1), look.faint)]]
        if bench.message:
            return [[Span(" " + fitted(bench.message, width - 1), look.good)]]
        if (error := bench.session.save_error) and not bench.session.file.is_saved:
            advice = f" {bench.keymap.shown('save_as')} saves elsewhere. "
            return [[Span(advice, look.bad + look.bold), Span(fitted(error.rpartition(": ")[2], width), look.bad)]]
        spans: Spans = []
        help_hint = self._hint(("help",), "help")
        for names, word in (*(_LIVE_HINTS if bench.live else ()), *_HINTS):
            if width_of([*spans, *(hint := self._hint(names, word)), *help_hint]) <= width:
                spans += hint
        return [spans + help_hint]

    def _hint(self, names: tuple[str, ...], word: str) -> Spans:
        keys = "".join(self.bench.keymap.shown(name) for name in names)
        if names == ("type_moves",) and (size := self.bench.session.study.rules.size) <= 9:
            keys = f"1-{size}"
        click = partial(ACTIONS[names[-1]].start, self.bench)
        return [Span(f" {keys}", self.look.bold, click), Span(f" {word} ", self.look.faint, click)] if keys else []
