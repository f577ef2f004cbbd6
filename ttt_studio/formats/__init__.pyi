from .files import GameFile as GameFile, PassedOver as PassedOver, files_in as files_in, walk as walk
from .format import NoGamesError as NoGamesError, Written as Written
from .reading import read_pasted as read_pasted, read_records as read_records, stream_records as stream_records
from .record import ReadOptions as ReadOptions, Record as Record
from .writing import WRITABLE as WRITABLE, write_games as write_games
