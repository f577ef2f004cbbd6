from .card import Card as Card, Slip as Slip, player_card as player_card
from .database import Database as Database
from .explorer import Continuation as Continuation, Explored as Explored, Explorer as Explorer
from .finding import (
    Filter as Filter,
    Found as Found,
    find_games as find_games,
    game_by_id as game_by_id,
    results_by_event as results_by_event,
)
from .importer import Importer as Importer
from .sources import forget as forget
