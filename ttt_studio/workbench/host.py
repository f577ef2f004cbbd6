"""The little that the workbench needs from whatever shows it: the terminal application, or a test."""

from collections.abc import Callable
from typing import Protocol


class Host(Protocol):
    @property
    def clipboard(self) -> str:
        """What was last copied here."""

    def copy_to_clipboard(self, text: str) -> None: ...

    def deliver(self, news: Callable[[], object]) -> None:
        """Has `Workbench.perform` run this on the workbench's thread. Safe to call from any thread."""

    def call_in(self, seconds: float, callback: Callable[[], object]) -> None:
        """Calls back on the workbench's thread. Nothing is repainted unless the callback delivers news."""

    def announce(self, text: str, is_problem: bool = False) -> None:
        """Shows a notice that outlasts the next key."""

    def clear_notifications(self) -> None: ...

    def scroll_pane(self, pages: int) -> None: ...

    def choose_next_pane(self) -> None:
        """Picks the pane that `scroll_pane` scrolls."""

    def switch_theme(self) -> None: ...

    def exit(self) -> None: ...
