"""Karatsuba's method on halves, over any way of multiplying the pieces."""

from collections.abc import Callable, Sequence

from .poly import Poly

Leaf = Callable[[Sequence[Poly]], Poly]
Splits = Callable[[int, int], bool]  # given the limbs of a piece and the levels above it


def karatsuba(factors: Sequence[Poly], splits: Splits, leaf: Leaf, level: int = 0) -> Poly:
    """Return the product, from three of half the size at each level.

    All `factors` are cut alike. A comb passes one at a time, since its tables and its
    multiplier meet only in the leaves.
    """
    first = factors[0]
    if len(first.limbs) == 1 or not splits(len(first.limbs), level):
        return leaf(factors)
    half = (len(first.limbs) + 1) // 2 * first.layout.limb_bits
    lows, highs = [f.low(half) for f in factors], [f >> half for f in factors]
    low = karatsuba(lows, splits, leaf, level + 1)
    high = karatsuba(highs, splits, leaf, level + 1)
    sums = [a ^ b for a, b in zip(lows, highs, strict=True)]
    cross = karatsuba(sums, splits, leaf, level + 1)
    overlap = (low >> half) ^ high.low(half)  # it occurs in both middle quarters
    lower = overlap ^ low.low(half) ^ cross.low(half)
    upper = overlap ^ (high >> half) ^ (cross >> half)
    product = low.low(half) ^ (lower << half) ^ (upper << 2 * half) ^ (high >> half << 3 * half)
    return product.known_below(2 * first.bits - 1)


def pieces(bits: int, limb_bits: int, splits: Splits, level: int = 0) -> list[int]:
    """The number of coefficients in each leaf, in the order in which `karatsuba` visits them."""
    limbs = -(-bits // limb_bits)
    if limbs == 1 or not splits(limbs, level):
        return [bits]
    half = (limbs + 1) // 2 * limb_bits
    return [
        n for part in (half, bits - half, half) for n in pieces(part, limb_bits, splits, level + 1)
    ]
