"""What the search needs from numba: compiled functions, C-like structs and two bit instructions."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast, get_type_hints
from zlib import crc32

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from ttt_studio.analysis.search.linking import part_of_a_whole, whole

Function = TypeVar("Function", bound=Callable[..., Any])
Struct = TypeVar("Struct")

Array = NDArray[Any]
"""In a struct, written `Annotated[Array, element type, *shape]`."""
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
Float32 = Annotated[float, np.float32]

_CACHE_LINE = 64
_SOURCES = crc32(b"".join(each.read_bytes() for each in sorted(Path(__file__).parent.glob("*.py"))))


def compiled(function: Function) -> Function:
    """For functions that only compiled code calls: they have no wrapper for Python."""
    return cast(Function, part_of_a_whole(function))


def entry_point(function: Function) -> Function:
    """For a function that Python calls. It releases the GIL, and its machine code is kept on disk.

    Numba keeps that code beside the source or, if that is read-only, in the user's cache folder. It watches only the
    function's own file for changes, so the name under which it files the code is made to depend on all the others.
    """
    function.__qualname__ += f"_{_SOURCES:x}"
    try:
        return cast(Function, whole(function, cache=True))
    except RuntimeError:  # Neither folder can be written.
        return cast(Function, whole(function, cache=False))


def dtype_of(struct: type) -> np.dtype[np.void]:
    """The layout of a class of annotations. Compiled code passes such a struct as one pointer."""
    fields = []
    for name, hint in get_type_hints(struct, include_extras=True).items():
        element, *shape = getattr(hint, "__metadata__", [hint])
        if get_type_hints(element):
            element = dtype_of(element)
        fields.append((name, element, tuple(shape)))
    return np.dtype(fields, align=True)


def zeroed(struct: type[Struct]) -> Struct:
    """A struct that starts on a cache line, so that vectors at its start do too."""
    layout = dtype_of(struct)
    memory = np.zeros(layout.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return cast(Struct, memory[start : start + layout.itemsize].view(layout).view(np.recarray)[0])


def _count_bits(_typing: Any, _bits: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _signature, values: builder.ctpop(*values)


def _lowest_bit(_typing: Any, _bits: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.cttz(*values, context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


count_bits: Callable[[int], int] = intrinsic(_count_bits)
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
"""The index of the lowest bit that is set."""
