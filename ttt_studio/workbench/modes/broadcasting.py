"""Broadcasting: the overlay is told what the workbench shows, and nothing that it hides."""

from typing import TYPE_CHECKING

from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.mode import Mode
from ttt_studio.workbench.modes.proof import ProofWalk
from ttt_studio.workbench.pointing import GHOSTS_SHOWN, pointed_candidate

if TYPE_CHECKING:
    from ttt_studio.live.overlay import Broadcast, Overlay

OVERLAY_PORT = 8001


class Broadcasting(Mode):
    """Lasts as long as the workbench, so that the stream goes on from one file to the next."""

    def __init__(self, bench: Workbench, port: int) -> None:
        self._bench = bench
        self._overlay: Overlay | None = None
        self.port = port

    @property
    def url(self) -> str:
        """The overlay's address, or nothing while it is off."""
        return self._overlay.url if self._overlay else ""

    def start(self) -> None:
        """Raises `StudioError` if the port is taken."""
        from ttt_studio.live.overlay import Overlay

        self._overlay = Overlay(self.port)
        self._bench.host.announce(f"The overlay is at {self.url}, and its parts are listed at {self.url}/parts")

    def stop(self) -> None:
        if self._overlay is not None:
            self._overlay.close()
        self._overlay = None

    def settle(self) -> None:
        if self._overlay is not None:
            self._overlay.show(self._broadcast() if self._bench.session.file.games else None)

    def leave(self) -> None:
        self.stop()

    def _broadcast(self) -> "Broadcast":
        from ttt_studio.live.overlay import Broadcast

        bench, place = self._bench, self._bench.place
        pointed = pointed_candidate(bench)
        return Broadcast(
            place.study,
            place.line,
            rows=place.grid,
            shows_numbers=bench.view.numbers,
            shows_values=bench.shows_values,
            hides_future=bench.hides_future,
            analysis=bench.analysis,
            curve=bench.curve,
            findings=bench.analyst.findings,
            ghosts=pointed.moves[:GHOSTS_SHOWN] if pointed else (),
            proof_of=bench.session.study if bench.mode(ProofWalk) else None,
        )
