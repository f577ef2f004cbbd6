"""The game database: importing, finding and exploring. Loading it loads numpy."""

from ttt_studio.archive.card import Card, player_card
from ttt_studio.archive.database import Database
from ttt_studio.archive.explorer import Explored, Explorer
from ttt_studio.archive.finding import Filter, Found, find_games, game_by_id
from ttt_studio.archive.importer import Importer
from ttt_studio.archive.sources import forget

__all__ = [
    "Card",
    "Database",
    "Explored",
    "Explorer",
    "Filter",
    "Found",
    "Importer",
    "find_games",
    "forget",
    "game_by_id",
    "player_card",
]
