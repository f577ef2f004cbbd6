"""Autoplay: the line plays itself, until it ends or the user does anything."""

from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.mode import Mode
from ttt_studio.workbench.spans import Span

_SECONDS_A_MOVE = 1.0


class Autoplay(Mode):
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        if bench.place.line.ply == bench.place.end.ply:
            bench.place.go_to_ply(0)
        self._wait()

    @property
    def banner(self) -> Span:
        return Span(" ▶ any key stops ", "mark cursor")

    def take_action(self, name: str) -> bool:
        self._bench.end(Autoplay)
        return name == "autoplay"

    def _wait(self) -> None:
        host = self._bench.host
        host.call_in(_SECONDS_A_MOVE, lambda: host.deliver(self._step))

    def _step(self) -> None:
        if self not in self._bench.modes:
            return
        place = self._bench.place
        place.go_to_ply(place.line.ply + 1)
        if place.line.ply == place.end.ply:
            self._bench.end(Autoplay)
        else:
            self._wait()
