"""Constant-time products from a carry-less multiplication of half limbs."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from ...ir import ops
from ...ir.builder import Bits
from ...ir.program import Kind
from .karatsuba import karatsuba
from .poly import Limb, Poly, xor

_LOW_HALF = 2**32 - 1


def product(a: Poly, b: Poly, depth: int | None) -> Poly:
    """Return a*b, unreduced. With no `depth`, split wherever that saves multiplications."""

    def splits(limbs: int, level: int) -> bool:
        return _fewest(limbs) < limbs * (limbs + 1) // 2 if depth is None else level < depth

    return karatsuba([a, b], splits, _leaf)


@cache
def _fewest(n: int) -> int:
    """The limb products that n limbs need."""
    return 1 if n == 1 else min(n * (n + 1) // 2, 2 * _fewest((n + 1) // 2) + _fewest(n // 2))


def _leaf(factors: Sequence[Poly]) -> Poly:
    """Karatsuba within the limb: the low halves, the high halves and their sums are convolved
    apart. A register holds a half of each factor, so that one XOR serves both."""
    a, b = factors
    low, high = zip(*map(_transpose, a.dense(), b.dense()), strict=True)
    lows, highs = _convolve(low), _convolve(high)
    sums = _convolve([x ^ y for x, y in zip(low, high, strict=True)])
    width = a.layout.limb_bits
    middle = a.like(map(xor, zip(lows, highs, sums, strict=True)), len(sums) * width)
    outer = a.like(map(xor, zip([*lows, None], [None, *highs], strict=True)), middle.bits + width)
    return (outer ^ (middle << width // 2)).known_below(2 * a.bits - 1)


def _transpose(a: Bits, b: Bits) -> tuple[Bits, Bits]:
    if a.kind is Kind.WORD:
        return a & _LOW_HALF | b << 32, a >> 32 | b & _LOW_HALF << 32
    return a.apply(ops.PUNPCKLQDQ, b), a.apply(ops.PUNPCKHQDQ, b)


def _multiply_halves(pair: Bits) -> Bits:
    if pair.kind is Kind.WORD:
        return pair.apply(ops.CLMUL_HALVES)
    return pair.apply(ops.PCLMULQDQ, pair, 0x01)


def _convolve(pairs: Sequence[Bits]) -> list[Limb]:
    """n(n + 1)/2 products: a_i*b_j + a_j*b_i = (a_i + a_j)(b_i + b_j) + a_i*b_i + a_j*b_j."""
    n = len(pairs)
    diagonal = [_multiply_halves(pair) for pair in pairs]
    rising = list(accumulate(diagonal, Bits.__xor__))
    falling = list(accumulate(diagonal[:0:-1], Bits.__xor__))
    terms: list[Limb] = []
    for k, run in enumerate([*rising, *falling[::-1]]):
        for i in range(max(0, k - n + 1), (k + 1) // 2):
            run ^= _multiply_halves(pairs[i] ^ pairs[k - i])
        terms.append(run)
    return terms
