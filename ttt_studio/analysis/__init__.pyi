from .analyses import Analysis as Analysis, Candidate as Candidate
from .analyst import Analyst as Analyst
from .annotation import annotated as annotated
from .engine import Engine as Engine
from .estimates import Estimate as Estimate
from .findings import Findings as Findings, analyse as analyse, judge as judge, review as review
from .grades import (
    ERRORS as ERRORS,
    GRADE_WORDS as GRADE_WORDS,
    KIND_WORDS as KIND_WORDS,
    Grade as Grade,
    MistakeKind as MistakeKind,
)
from .judgements import Judgement as Judgement
from .messages import SearchSettings as SearchSettings
from .reviews import Moment as Moment, Review as Review
from .solver import Solver as Solver
from .strategies import Branch as Branch, Strategy as Strategy
from .verdicts import Score as Score, Verdict as Verdict
