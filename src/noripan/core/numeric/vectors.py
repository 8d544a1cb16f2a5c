"""Explicit vectors for kernels, where Numba's own vectoriser finds too little.

A vector is a few neighbouring floats of an array, handled as one value:

    total = load(values, 0, 16) + load(values, 16, 16) * splat(values, 0.5, 16)
    store(values, 32, total)

`+ - * /`, `maximum` and `multiply_add` work lane by lane. The number of lanes is a constant, and
LLVM cuts a vector into whatever registers the CPU has, so nothing here names an instruction set.
A place counts elements from the start of a C-contiguous array of any shape, and is not checked.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numpy.typing import DTypeLike, NDArray

_CACHE_LINE = 64


def aligned_zeros(size: int, dtype: DTypeLike) -> NDArray[Any]:
    """A flat array that starts on a cache line, so that no vector in it straddles two."""
    length = size * np.dtype(dtype).itemsize
    raw = np.zeros(length + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + length].view(dtype)


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, lanes: int) -> None:
        self.dtype, self.lanes = dtype, lanes
        super().__init__(f"Vector({dtype}, {lanes})")


@extending.register_model(Vector)
class _VectorModel(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        element = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.lanes))


def _intrinsic(define: Callable[..., Any]) -> Any:
    """`define` gets the argument types, and returns a signature and a code generator, or None."""
    return extending.intrinsic(prefer_literal=True)(define)


def _vector_of(array: Any, lanes: Any) -> Vector:
    if array.layout != "C" or not isinstance(array.dtype, types.Float):
        raise TypeError(f"vectors need a C-contiguous array of floats, not {array}")
    return Vector(array.dtype, lanes.literal_value)


def _address(context: Any, builder: Any, array: Any, values: Any, vector: Vector) -> Any:
    data = context.make_array(array)(context, builder, values[0]).data
    pointer = context.get_value_type(vector).as_pointer()
    return builder.bitcast(builder.gep(data, [values[1]], inbounds=True), pointer)


@_intrinsic
def load(_typing: Any, array: Any, place: Any, lanes: Any) -> Any:
    if not isinstance(lanes, types.IntegerLiteral):
        return None
    vector = _vector_of(array, lanes)

    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        address = _address(context, builder, array, values, vector)
        return builder.load(address, align=array.dtype.bitwidth // 8)

    return vector(array, types.intp, lanes), generate


@_intrinsic
def store(_typing: Any, array: Any, place: Any, vector: Any) -> Any:
    if not isinstance(vector, Vector) or vector.dtype != array.dtype:
        return None

    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        address = _address(context, builder, array, values, vector)
        builder.store(values[2], address, align=array.dtype.bitwidth // 8)
        return context.get_dummy_value()

    return types.none(array, types.intp, vector), generate


@_intrinsic
def splat(_typing: Any, like: Any, number: Any, lanes: Any) -> Any:
    """The number in every lane, as the kind of float that the array `like` holds."""
    if not isinstance(lanes, types.IntegerLiteral):
        return None
    vector = _vector_of(like, lanes)

    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        blank = ir.Constant(context.get_value_type(vector), ir.Undefined)
        first = builder.insert_element(blank, values[1], cgutils.int32_t(0))
        zeros = ir.Constant(ir.VectorType(cgutils.int32_t, vector.lanes), None)
        return builder.shuffle_vector(first, blank, zeros)

    return vector(like, like.dtype, lanes), generate


@_intrinsic
def maximum(_typing: Any, first: Any, second: Any) -> Any:
    """The larger of two numbers, neither of which may be NaN."""

    # LLVM would turn a compare and select before a store into a masked store, which is slow.
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        vector = values[0].type
        name = f"llvm.maxnum.v{first.lanes}f{first.dtype.bitwidth}"
        function = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(vector, [vector, vector]), name
        )
        return builder.call(function, values, fastmath=["nnan", "nsz"])

    return (first(first, first), generate) if _alike(first, second) else None


@_intrinsic
def multiply_add(_typing: Any, first: Any, second: Any, addend: Any) -> Any:
    """`first * second + addend`, in one step where the CPU has one."""

    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        product = builder.fmul(values[0], values[1], flags=["contract"])
        return builder.fadd(product, values[2], flags=["contract"])

    return (first(first, first, first), generate) if _alike(first, second, addend) else None


def _alike(first: Any, *others: Any) -> bool:
    return isinstance(first, Vector) and all(other == first for other in others)


def _define_operator(operation: Callable[..., Any], instruction: str) -> None:
    def result_type(_context: Any) -> Any:
        return lambda first, second: first if _alike(first, second) else None

    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return getattr(builder, instruction)(*values)

    extending.type_callable(operation)(result_type)
    extending.lower_builtin(operation, Vector, Vector)(generate)


_define_operator(operator.add, "fadd")
_define_operator(operator.iadd, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.isub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.imul, "fmul")
_define_operator(operator.truediv, "fdiv")
