from .graph import study_graph as study_graph
from .graph_files import GraphOptions as GraphOptions, draw_graph as draw_graph
from .job import Selection as Selection
from .targets import check_export as check_export, export_studies as export_studies, suggested_path as suggested_path
