"""Names the evaluation in use, without loading numba or numpy."""

from functools import cache
from hashlib import sha256
from pathlib import Path

SHIPPED_NETWORKS = Path(__file__).with_name("networks")
STRENGTH, HABITS = "strength.npz", "habits.npz"
"""The network that has learnt to play well, and the one that has learnt what people play."""


@cache
def evaluation_version() -> str:
    """Returns a short text that changes with the weights. Stored estimates of another version are outdated."""
    weights = b"".join((SHIPPED_NETWORKS / name).read_bytes() for name in (STRENGTH, HABITS))
    return sha256(weights).hexdigest()[:12]
