"""Has numba optimise the search once, as a whole. This is all that reaches into numba's private parts.

Left alone, numba optimises each function and turns it into machine code together with everything that it calls, so
code at the bottom of a deep call chain is compiled many times over. `pyproject.toml` holds numba to the releases that
this was tried with.
"""

from collections.abc import Callable
from typing import Any

from numba import njit, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
"""The search allocates nothing and never divides by zero, so it pays for no reference counts or checks."""


class _PartLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Hands its code on to its callers, and makes no machine code of its own."""

    def _optimize_final_module(self) -> None:
        self._shared_module = self._final_module.clone()
        for shared, own in zip(self._shared_module.functions, self._final_module.functions, strict=True):
            if not own.is_declaration:
                shared.linkage, own.linkage = "linkonce_odr", "available_externally"


class _PartCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        self.state.library = _PartLibrary(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        return super().define_pipelines()


def whole(function: Callable[..., Any], cache: bool) -> Any:
    """Returns a dispatcher that Python can call, and that releases the GIL."""
    return njit(cache=cache, nogil=True, **_OPTIONS)(function)


def part_of_a_whole(function: Callable[..., Any]) -> Any:
    """Returns a dispatcher that only compiled code can call."""
    dispatcher = njit(no_cpython_wrapper=True, pipeline_class=_PartCompiler, **_OPTIONS)(function)
    resolve = dispatcher.get_call_template
    dispatcher.get_call_template = lambda arguments, keywords: resolve(tuple(map(_widened, arguments)), keywords)
    return dispatcher


def _widened(kind: Any) -> Any:
    """Numba would otherwise compile a function again for each width of integer, and for each constant."""
    return types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind)
