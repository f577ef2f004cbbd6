"""Rules, lines of play and their spellings. No I/O."""

from ttt_studio.game.board import PASS, SIDES, Position, Result, Side, bits_of, cells_of, other
from ttt_studio.game.line import Line
from ttt_studio.game.rules import Rules

__all__ = ["PASS", "SIDES", "Line", "Position", "Result", "Rules", "Side", "bits_of", "cells_of", "other"]
