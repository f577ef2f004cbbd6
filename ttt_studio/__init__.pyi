from .analysis import (
    Analysis as Analysis,
    Engine as Engine,
    Judgement as Judgement,
    Review as Review,
    Solver as Solver,
    Verdict as Verdict,
    analyse as analyse,
    annotated as annotated,
    judge as judge,
    review as review,
)
from .analysis.players import PLAYERS as PLAYERS
from .archive import (
    Database as Database,
    Explorer as Explorer,
    Filter as Filter,
    Importer as Importer,
    find_games as find_games,
    forget as forget,
    player_card as player_card,
)
from .errors import (
    ArchiveError as ArchiveError,
    EngineError as EngineError,
    IllegalMoveError as IllegalMoveError,
    LimitError as LimitError,
    NotationError as NotationError,
    ReadError as ReadError,
    SaveError as SaveError,
    StudioError as StudioError,
)
from .export import Selection as Selection, export_studies as export_studies, study_graph as study_graph
from .formats import ReadOptions as ReadOptions
from .game import PASS as PASS, Line as Line, Position as Position, Rules as Rules
from .game.encodings import inspect as inspect, pack as pack, unpack as unpack
from .game.notation import parse_position as parse_position
from .storage import Editor as Editor, StudyFile as StudyFile
from .study import Node as Node, Note as Note, Study as Study, join as join, merge as merge, twins as twins
