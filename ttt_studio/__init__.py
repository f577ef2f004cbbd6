"""A commentator's analysis workbench for tic-tac-toe and its family. `docs/python.md` describes these names."""

from ttt_studio.analysis import Analysis, Engine, Judgement, Review, Solver, Verdict, analyse, annotated, judge, review
from ttt_studio.analysis.players import PLAYERS
from ttt_studio.errors import (
    EngineError,
    IllegalMoveError,
    LimitError,
    NotationError,
    ReadError,
    SaveError,
    StudioError,
)
from ttt_studio.export import Selection, export_studies, study_graph
from ttt_studio.formats import ReadOptions
from ttt_studio.game import PASS, Line, Position, Rules
from ttt_studio.game.encodings import inspect, pack, unpack
from ttt_studio.game.notation import parse_position
from ttt_studio.storage import Editor, StudyFile
from ttt_studio.study import Node, Note, Study, join, merge, twins

__all__ = [
    "PASS",
    "PLAYERS",
    "Analysis",
    "Editor",
    "Engine",
    "EngineError",
    "IllegalMoveError",
    "Judgement",
    "LimitError",
    "Line",
    "Node",
    "NotationError",
    "Note",
    "Position",
    "ReadError",
    "ReadOptions",
    "Review",
    "Rules",
    "SaveError",
    "Selection",
    "Solver",
    "StudioError",
    "Study",
    "StudyFile",
    "Verdict",
    "analyse",
    "annotated",
    "export_studies",
    "inspect",
    "join",
    "judge",
    "merge",
    "pack",
    "parse_position",
    "review",
    "study_graph",
    "twins",
    "unpack",
]
