from .engine import Engine as Engine
from .findings import Findings as Findings
from .reviews import Judgement as Judgement, Review as Review, annotated as annotated, judge as judge, review as review
from .solver import Solver as Solver
from .values import Analysis as Analysis, analyse as analyse, is_solved as is_solved, verdict as verdict
from .verdicts import Verdict as Verdict
