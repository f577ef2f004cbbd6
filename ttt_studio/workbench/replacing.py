"""Asking before a file is replaced, wherever a command would want to be forced."""

from collections.abc import Callable
from pathlib import Path

from ttt_studio.errors import SaveError
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.dialogs import Choice, Picker


def offer_to_replace(
    bench: Workbench, refusal: SaveError, path: Path, replace: Callable[[], object], rename: Callable[[], object]
) -> None:
    """Raises the refusal again if it is one that nobody may override."""
    if refusal.remedy is None or refusal.remedy.option != "force":
        raise refusal
    bench.host.announce(str(refusal))
    choices = [Choice("Choose another name", "", rename), Choice("Replace it, and lose what it holds", "", replace)]
    bench.dialog = Picker(f"{path.name} exists", choices)
