"""The compiled proof search. Importing it loads numba, so import it only where a proof is wanted."""

from ttt_studio.analysis.search.prover import Proof, Prover, warm_up

__all__ = ["Proof", "Prover", "warm_up"]
