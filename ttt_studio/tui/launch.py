"""What the workbench is started with."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ttt_studio.formats import ReadOptions
from ttt_studio.settings import Settings
from ttt_studio.storage import StudyFile

if TYPE_CHECKING:
    from ttt_studio.live.following import Feed


@dataclass(frozen=True)
class Launch:
    file: StudyFile | None = None
    key: str | None = None
    """The game of the file to show first."""
    settings: Settings = field(default_factory=Settings)
    options: ReadOptions = field(default_factory=ReadOptions)
    archive: str | None = None
    feed: "Feed | None" = None
    """Live games to follow, into `file`."""
    overlay_port: int | None = None
