from .branches import Merge as Merge
from .graph import study_graph as study_graph
from .targets import Selection as Selection, export_studies as export_studies
