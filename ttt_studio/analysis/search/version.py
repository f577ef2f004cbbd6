"""Names the evaluation in use, without loading numba or numpy."""

from functools import cache
from hashlib import sha256
from pathlib import Path

SHIPPED_WEIGHTS = Path(__file__).with_name("weights.npz")


@cache
def evaluation_version() -> str:
    """Returns a short text that changes with the weights. Stored estimates of another version are outdated."""
    return sha256(SHIPPED_WEIGHTS.read_bytes()).hexdigest()[:12]
