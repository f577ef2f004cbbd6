"""Everything the workbench can do. A decorated function is an action, with its key, help row and palette entry."""

# The help and the palette list the actions in the order in which these modules register them.
# isort: off
import ttt_studio.workbench.actions.navigation
import ttt_studio.workbench.actions.moves
import ttt_studio.workbench.actions.notes
import ttt_studio.workbench.actions.coaching
import ttt_studio.workbench.actions.games
import ttt_studio.workbench.actions.clipboard
import ttt_studio.workbench.actions.archive
import ttt_studio.workbench.actions.live
import ttt_studio.workbench.actions.display
import ttt_studio.workbench.actions.publishing
import ttt_studio.workbench.actions.files
import ttt_studio.workbench.actions.guide  # noqa: F401
