"""Tables of games: CSV and its kin, JSON and JSON Lines. They share their columns and their three shapes."""

from ttt_studio.formats.tables.columns import detail_role
from ttt_studio.formats.tables.delimited import CSV
from ttt_studio.formats.tables.json_tables import JSON

__all__ = ["CSV", "JSON", "detail_role"]
