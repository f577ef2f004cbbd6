from .analysis import (
    Analysis as Analysis,
    Candidate as Candidate,
    Engine as Engine,
    Findings as Findings,
    Judgement as Judgement,
    Review as Review,
    Score as Score,
    Solver as Solver,
    Strategy as Strategy,
    Verdict as Verdict,
    analyse as analyse,
    annotated as annotated,
    judge as judge,
    review as review,
)
from .analysis.exercise import Exercise as Exercise
from .analysis.exercise_finder import board_exercises as board_exercises, find_exercises as find_exercises
from .analysis.players import PLAYERS as PLAYERS
from .analysis.standings import crosstable as crosstable, results_of as results_of, standings as standings
from .archive import (
    Database as Database,
    Explorer as Explorer,
    Filter as Filter,
    Importer as Importer,
    find_games as find_games,
    forget as forget,
    game_by_id as game_by_id,
    player_card as player_card,
    results_by_event as results_by_event,
)
from .errors import (
    AnalysisError as AnalysisError,
    ArchiveError as ArchiveError,
    EngineError as EngineError,
    IllegalMoveError as IllegalMoveError,
    LimitError as LimitError,
    NotationError as NotationError,
    ReadError as ReadError,
    Remedy as Remedy,
    SaveError as SaveError,
    StudioError as StudioError,
)
from .export import Selection as Selection, export_studies as export_studies, study_graph as study_graph
from .export.exercises import export_exercises as export_exercises
from .export.graph_files import GraphOptions as GraphOptions, draw_graph as draw_graph
from .formats import ReadOptions as ReadOptions
from .game import PASS as PASS, Line as Line, Position as Position, Rules as Rules
from .game.encodings import inspect as inspect, pack as pack, unpack as unpack
from .game.notation import parse_position as parse_position
from .game.openings import opening_of as opening_of
from .storage import Editor as Editor, StudyFile as StudyFile
from .storage.knowledge import shared_findings as shared_findings
from .study import Node as Node, Note as Note, Study as Study, join as join, merge as merge, twins as twins
from .study.graph import PositionGraph as PositionGraph
