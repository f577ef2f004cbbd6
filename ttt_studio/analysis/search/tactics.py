"""The board with its working space: what the prover and the evaluation both read tactics on."""

from typing import Annotated

import numpy as np

from ttt_studio.analysis.search.board import CELLS, SETS, WORDS, SetBoard
from ttt_studio.analysis.search.fouls import FoulReferee
from ttt_studio.analysis.search.native import Array

PENDING_FOURS = 4 * CELLS


class Fours:
    """A search for a win by fours."""

    pending: int
    cells: Annotated[Array, np.int16, PENDING_FOURS]
    depths: Annotated[Array, np.int16, PENDING_FOURS]
    replies: Annotated[Array, np.int16, CELLS]
    seen: Annotated[Array, np.int64, CELLS]
    visit: int
    length: int
    line: Annotated[Array, np.int16, CELLS + 3]
    """For a win it goes on past `length` to the end of the game, and then holds `NO_CELL`."""


class Moves:
    """The moves being gathered for one node."""

    count: int
    cells: Annotated[Array, np.int16, CELLS]
    listed: Annotated[Array, np.int64, CELLS]
    visit: int
    tallies: Annotated[Array, np.int64, CELLS]
    live: Annotated[Array, np.int64, WORDS]
    unpaired: Annotated[Array, np.int64, SETS]


class Tactics:
    referee: FoulReferee
    fours: Fours
    moves: Moves
    board: SetBoard
