"""Recording: a move at the end of the game lengthens it, where it would otherwise begin a what-if."""

from ttt_studio.game import Line
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.mode import Mode
from ttt_studio.workbench.spans import Span


class Recording(Mode):
    """Lasts as long as the file is open. Until the user chooses, it is on in the games that began empty."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._chosen: bool | None = None
        self._began_empty: dict[str, bool] = {}

    @property
    def is_on(self) -> bool:
        session = self._bench.session
        if self._chosen is not None:
            return self._chosen
        return not session.is_live and self._began_empty.get(session.study.key, False)

    @property
    def banner(self) -> Span | None:
        place = self._bench.place
        if self.is_on and place is self._bench.session.place and place.is_in_game and not place.study.played.result:
            return Span("● RECORDING", "bad bold")
        return None

    def toggle(self) -> None:
        self._chosen = not self.is_on

    def record_new_game(self) -> None:
        """A new game is recorded even after the user stopped recording another."""
        if not self._chosen:
            self._chosen = None

    def lengthens_game(self, line: Line) -> bool:
        played = self._bench.session.study.played
        return self.is_on and line.ply > played.ply and line.starts_with(played)

    def settle(self) -> None:
        study = self._bench.session.study
        self._began_empty.setdefault(study.key, not study.root.children)
