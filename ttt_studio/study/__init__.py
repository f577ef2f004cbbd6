"""The persistent tree of lines and notes. No I/O."""

from ttt_studio.study.merge import join, merge
from ttt_studio.study.node import Node
from ttt_studio.study.notes import Note
from ttt_studio.study.study import Study
from ttt_studio.study.twins import Twin, twins

__all__ = ["Node", "Note", "Study", "Twin", "join", "merge", "twins"]
