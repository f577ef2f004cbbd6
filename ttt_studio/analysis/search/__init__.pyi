from .compiling import warm_up as warm_up
from .evaluator import Evaluation as Evaluation, Evaluator as Evaluator, RankedMove as RankedMove
from .prover import Proof as Proof, Prover as Prover, Threat as Threat
