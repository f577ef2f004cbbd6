"""Sparring: the computer answers each of the user's moves."""

from collections.abc import Callable

from ttt_studio.game import Side
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.mode import Mode
from ttt_studio.workbench.playing import add_line
from ttt_studio.workbench.spans import Span


class Sparring(Mode):
    def __init__(self, bench: Workbench, player: str, side: Side) -> None:
        self._bench = bench
        self._player = player
        self._side = side
        self._held_reply: Callable[[], None] | None = None
        """A move that came while a dialog was open, and must not carry the cursor from under it."""

    @property
    def banner(self) -> Span:
        return Span(f" v {self._player} ({self._side.upper()}) ", "mark cursor")

    def take_action(self, name: str) -> bool:
        if name in ("spar", "back_to_game", "guess"):
            self._bench.end(Sparring)
        return name == "spar"

    def after_move(self) -> None:
        """Lets the computer move, if it has the turn."""
        bench = self._bench
        place = bench.session.place
        line = place.line

        def reply(move: int) -> None:
            if self not in bench.modes or bench.place is not place or place.line != line:
                return
            if bench.dialog is None:
                add_line(bench, line.play(move))
            else:
                self._held_reply = lambda: reply(move)

        if line.to_move == self._side and not line.result:
            bench.analyst.choose(self._player, line, reply)

    def settle(self) -> None:
        held, self._held_reply = self._held_reply, None
        if held is not None:
            held()
