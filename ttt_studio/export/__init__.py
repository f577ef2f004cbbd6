"""A study as a graph, a picture or a file for other programs."""

from ttt_studio.export.branches import Merge
from ttt_studio.export.graph import study_graph
from ttt_studio.export.targets import Selection, export_studies

__all__ = ["Merge", "Selection", "export_studies", "study_graph"]
