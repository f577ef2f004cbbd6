"""Autoplay: the line plays itself, until it ends or the user does anything."""

from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.mode import Mode
from ttt_studio.workbench.spans import Span

_SECONDS_A_MOVE = 1.0


class Autoplay(Mode):
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        if self._is_at_end():
            bench.scrubber.go_to_ply(0)
        self._wait()

    @property
    def banner(self) -> Span:
        return Span(" ▶ any key stops ", "mark cursor")

    def take_action(self, name: str) -> bool:
        self._bench.end(Autoplay)
        return name == "autoplay"

    def _is_at_end(self) -> bool:
        scrubber = self._bench.scrubber
        return scrubber.ply == scrubber.route[-1].ply

    def _wait(self) -> None:
        host = self._bench.host
        host.call_in(_SECONDS_A_MOVE, lambda: host.deliver(self._step))

    def _step(self) -> None:
        if self not in self._bench.modes:
            return
        scrubber = self._bench.scrubber
        scrubber.go_to_ply(scrubber.ply + 1)
        if self._is_at_end():
            self._bench.end(Autoplay)
        else:
            self._wait()
