"""SGF, the study format. `docs/formats.md` has the private properties and each leniency."""

from ttt_studio.formats.sgf.reader import read_sgf
from ttt_studio.formats.sgf.writer import SgfWriter, write_sgf

__all__ = ["SgfWriter", "read_sgf", "write_sgf"]
