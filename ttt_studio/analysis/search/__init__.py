"""The compiled searches: the prover and the built-in evaluation. Numba loads when one of them is first used."""

from typing import Any

import lazy_loader

from ttt_studio.errors import AnalysisError

_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> Any:
    try:
        return _load(name)
    except ImportError as error:
        raise AnalysisError(
            f"boards too large for an exact table are analysed with numba, which cannot be loaded here ({error})"
        ) from error
