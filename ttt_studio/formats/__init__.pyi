from .reading import read_records as read_records
from .record import ReadOptions as ReadOptions, Record as Record
