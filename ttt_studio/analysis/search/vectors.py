"""A row of `WIDTH` floats as one value in compiled code, which the processor works on with its vector instructions.

Numba's own loops over so few numbers spend longer on set-up and overlap checks than on the arithmetic.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from ttt_studio.analysis.search.native import Array

WIDTH = 32


class Vector(Protocol):
    """The operators work lane by lane."""

    def __add__(self, other: "Vector") -> "Vector": ...
    def __sub__(self, other: "Vector") -> "Vector": ...
    def __mul__(self, other: "Vector") -> "Vector": ...
    def __truediv__(self, other: "Vector") -> "Vector": ...


class _VectorType(types.Type):  # type: ignore[misc]
    pass


_VECTOR = _VectorType("Vector")
_LANES = ir.VectorType(ir.FloatType(), WIDTH)
_INDICES = ir.VectorType(ir.IntType(32), WIDTH)
_ZEROS = ir.Constant(_LANES, None)
_FUSED = ("contract",)

register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _LANES))


def _define_operator(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    def result_type(left: Any, right: Any) -> Any:
        return _VECTOR if left == right == _VECTOR else None

    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return getattr(builder, instruction)(*values, flags=_FUSED)

    type_callable(operation)(lambda _typing: result_type)
    lower_builtin(operation, _VECTOR, _VECTOR)(generate)


_define_operator(operator.add, "fadd")
_define_operator(operator.iadd, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.gep(builder.bitcast(data, _LANES.as_pointer()), [values[1]])


def _load(_typing: Any, rows: Any, _index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4)

    return _VECTOR(rows, types.int64), generate


def _save(_typing: Any, rows: Any, _index: Any, _vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, signature, values), align=4)

    return types.void(rows, types.int64, _VECTOR), generate


def _add_to(_typing: Any, rows: Any, _index: Any, _vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, signature, values)
        builder.store(builder.fadd(builder.load(address, align=4), values[2], flags=_FUSED), address, align=4)

    return types.void(rows, types.int64, _VECTOR), generate


def _spread(_typing: Any, _number: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        first = builder.insert_element(_ZEROS, values[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, _ZEROS, ir.Constant(_INDICES, None))

    return _VECTOR(types.float32), generate


def _larger(_typing: Any, _left: Any, _right: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *values), *values)

    return _VECTOR(_VECTOR, _VECTOR), generate


def _where_above(_typing: Any, _left: Any, _right: Any, _kept: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", values[0], values[1]), values[2], _ZEROS)

    return _VECTOR(_VECTOR, _VECTOR, _VECTOR), generate


def _total(_typing: Any, _vector: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        lanes, half = values[0], WIDTH // 2
        while half:
            turned = ir.Constant(_INDICES, [(lane + half) % WIDTH for lane in range(WIDTH)])
            lanes = builder.fadd(lanes, builder.shuffle_vector(lanes, _ZEROS, turned))
            half //= 2
        return builder.extract_element(lanes, ir.IntType(32)(0))

    return types.float32(_VECTOR), generate


load: Callable[[Array, int], Vector] = intrinsic(_load)
"""A row of a float32 array whose rows are `WIDTH` long."""
save: Callable[[Array, int, Vector], None] = intrinsic(_save)
add_to: Callable[[Array, int, Vector], None] = intrinsic(_add_to)
spread: Callable[[float], Vector] = intrinsic(_spread)
"""One number in every lane."""
larger: Callable[[Vector, Vector], Vector] = intrinsic(_larger)
where_above: Callable[[Vector, Vector, Vector], Vector] = intrinsic(_where_above)
"""The third vector in the lanes where the first is above the second, and zero elsewhere."""
total: Callable[[Vector], float] = intrinsic(_total)
