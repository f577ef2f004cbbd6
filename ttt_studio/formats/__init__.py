"""Game records as text, and back."""

from ttt_studio.formats.reading import read_records
from ttt_studio.formats.record import ReadOptions, Record

__all__ = ["ReadOptions", "Record", "read_records"]
