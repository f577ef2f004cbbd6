"""The panes of text that open beside the map, one at a time. A new one is a decorated function and a line here."""

import ttt_studio.workbench.panels.candidates
import ttt_studio.workbench.panels.explorer
import ttt_studio.workbench.panels.inspector  # noqa: F401
