"""RenLib's libraries, `.lib`: one tree of renju moves, with comments, board text and marks."""

from ttt_studio.formats.format import Format
from ttt_studio.formats.renlib.reader import confidence, read_library
from ttt_studio.formats.renlib.writer import write_library

RENLIB = Format("a RenLib library", ("lib",), confidence, read_library, write_library)
