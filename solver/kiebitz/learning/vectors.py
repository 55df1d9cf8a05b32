"""The network's arithmetic as vector instructions, for use inside kernels.

numba keeps no sums in registers across rows, so this writes the LLVM code itself. That code is portable: LLVM
chooses the instructions of each machine. `network.plain_scores` says what it computes.
"""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from kiebitz.learning.network import LANES, MOST_SIGNAL, Network, Shape, plain_scores

_SHORT, _LONG = ir.IntType(16), ir.IntType(64)
_VECTOR, _WIDE = ir.VectorType(_SHORT, LANES), ir.VectorType(ir.IntType(32), LANES)
_REGISTERS = 8  # vectors summed at a time, which leaves room for the operands
_MASK_VECTORS = 64 // LANES

Vectors = list[Any]


class _Writer:
    """Writes the instructions of one evaluation."""

    def __init__(self, builder: Any, weights: Any) -> None:
        self.code, self._weights = builder, weights

    def _address(self, array: Any, index: Any, vector: int) -> Any:
        place = self.code.add(index, _LONG(vector * LANES))
        return self.code.bitcast(self.code.gep(array, [place]), _VECTOR.as_pointer())

    def _weights_at(self, index: Any, vector: int) -> Any:
        return self.code.load(self._address(self._weights, index, vector), align=2)

    def store(self, vectors: Vectors, array: Any) -> None:
        for number, vector in enumerate(vectors):
            self.code.store(vector, self._address(array, _LONG(0), number), align=2)

    def _spread(self, short: Any) -> Any:
        first = self.code.insert_element(_VECTOR(ir.Undefined), short, ir.IntType(32)(0))
        return self.code.shuffle_vector(first, first, _WIDE(None))

    def _add_to(self, total: Any, term: Any) -> None:
        self.code.store(self.code.add(self.code.load(total), term), total)

    def sum_of_rows(self, inputs: Any, used: Any, width: int) -> Vectors:
        code, sums = self.code, []
        for first in range(0, width // LANES, _REGISTERS):
            vectors = range(first, min(first + _REGISTERS, width // LANES))
            totals = [cgutils.alloca_once_value(code, _VECTOR(None)) for _ in vectors]
            with cgutils.for_range(code, used) as loop:
                row = code.sext(code.load(code.gep(inputs, [loop.index])), _LONG)
                for total, vector in zip(totals, vectors, strict=True):
                    self._add_to(total, self._weights_at(code.mul(row, _LONG(width)), vector))
            sums += [code.load(total) for total in totals]
        return sums

    def _signals(self, sums: Vectors) -> tuple[Any, Vectors]:
        """An array of the doubled signals, and masks of 64 bits that tell which are above 0."""
        code, most = self.code, _VECTOR([MOST_SIGNAL] * LANES)
        signals = cgutils.alloca_once(code, _SHORT, len(sums) * LANES)
        clipped = [code.select(code.icmp_signed("<", vector, most), vector, most) for vector in sums]
        self.store([code.add(vector, vector) for vector in clipped], signals)
        masks = [_LONG(0)] * -(-len(sums) // _MASK_VECTORS)
        for number, vector in enumerate(sums):
            word, place = divmod(number, _MASK_VECTORS)
            live = code.zext(code.bitcast(code.icmp_signed(">", vector, _VECTOR(None)), _SHORT), _LONG)
            masks[word] = code.or_(masks[word], code.shl(live, _LONG(place * LANES)))
        return signals, masks

    def _high_product(self, one: Any, other: Any) -> Any:
        product = self.code.mul(self.code.sext(one, _WIDE), self.code.sext(other, _WIDE))
        return self.code.trunc(self.code.lshr(product, _WIDE([16] * LANES)), _VECTOR)

    def dense(self, sums: Vectors, start: Any, size: int) -> Vectors:
        """The layer of `size` units whose matrix begins at `start`. Most signals are 0, and are skipped."""
        code = self.code
        signals, masks = self._signals(sums)
        live = _LONG(0)
        for mask in masks:
            live = code.add(live, code.ctpop(mask))
        rounding = self._spread(code.trunc(code.lshr(live, _LONG(1)), _SHORT))
        bias = code.add(start, _LONG(len(sums) * LANES * size))
        totals = [
            cgutils.alloca_once_value(code, code.add(self._weights_at(bias, vector), rounding))
            for vector in range(size // LANES)
        ]
        for word, mask in enumerate(masks):
            left = cgutils.alloca_once_value(code, mask)
            with cgutils.for_range(code, code.ctpop(mask)):
                bits = code.load(left)
                code.store(code.and_(bits, code.sub(bits, _LONG(1))), left)
                unit = code.add(code.cttz(bits, cgutils.true_bit), _LONG(64 * word))
                signal = self._spread(code.load(code.gep(signals, [unit])))
                row = code.add(start, code.mul(unit, _LONG(size)))
                for vector, total in enumerate(totals):
                    self._add_to(total, self._high_product(self._weights_at(row, vector), signal))
        return [code.load(total) for total in totals]


def evaluator(shape: Shape) -> Callable[[Network, int, int], None]:
    """`evaluate(network, used, stack)`, for kernels: it fills `scores` from the first `used` of `inputs`."""
    if shape.width % LANES or shape.hidden % LANES or shape.outputs % LANES:
        raise ValueError(f"the sizes of the layers must be multiples of {LANES}")

    def plainly(network: Network, used: int, stack: int) -> None:
        network.scores[:] = plain_scores(shape, network.weights, network.inputs[:used], stack)

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        network, used, stack = arguments
        weights, inputs, scores = (
            context.make_array(kind)(context, builder, builder.extract_value(network, field)).data
            for field, kind in enumerate(signature.args[0])
        )
        writer, start = _Writer(builder, weights), shape.rows * shape.width
        sums = writer.sum_of_rows(inputs, used, shape.width)
        for rows, size in shape.layers[1:]:
            offset = builder.mul(stack, _LONG(rows // shape.stacks * size))
            sums = writer.dense(sums, builder.add(_LONG(start), offset), size)
            start += rows * size
        writer.store(sums, scores)
        return context.get_dummy_value()

    def evaluate(typing: Any, network: Any, used: Any, stack: Any) -> Any:
        return numba.void(network, numba.int64, numba.int64), write

    return plainly if numba.config.DISABLE_JIT else intrinsic(evaluate)
