"""Finds r, the largest prime factor of a group's order, with a bounded effort."""

from bisect import insort
from math import prod

from flint import fmpz

from ..spec.messages import excerpt, refusal

# (bits of a number, bits of the factors that ECM looks for in it). The effort depends on the
# number alone, never on a clock, so a spec that one machine accepts is accepted by all.
_EFFORT = ((256, 64), (512, 56), (1024, 48), (2048, 36))
_LEAST_EFFORT = 28
_TRIAL_DIVISION = 15


def subgroup_order(factors: list[int], cofactor: int | None, origin: str) -> int:
    """Return r for the order that is the product of `factors`, which need not be prime."""
    order = prod(factors)
    if cofactor is None:
        r, unsplit = _search(factors, 1)
        if unsplit > r:
            raise refusal(
                origin,
                "curve.cofactor",
                f"the order does not factor quickly: a composite of {unsplit.bit_length()} bits"
                " remains. Set `cofactor` under [curve] to the order divided by its largest prime"
                " factor, or choose another curve.",
            )
    else:
        r = _check_cofactor(factors, cofactor, origin)
    if order % r**2 == 0:
        raise refusal(
            origin,
            "curve",
            f"r^2 divides the order for its largest prime factor r = {excerpt(r)}, so there is no"
            " usable group. Choose the other b or another degree.",
        )
    return r


def _check_cofactor(factors: list[int], cofactor: int, origin: str) -> int:
    order = prod(factors)
    r, remainder = divmod(order, cofactor)
    if remainder:
        cause = f"{excerpt(cofactor)} does not divide the order {excerpt(order)}"
    elif not _is_prime(r):
        cause = f"the order divided by {excerpt(cofactor)} is {excerpt(r)}, which is not prime"
    elif (larger := _search([n // r if n % r == 0 else n for n in factors], r)[0]) > r:
        cause = f"r = {excerpt(r)} is not the largest prime factor: {excerpt(larger)} is larger"
    else:
        return r
    raise refusal(
        origin,
        "curve.cofactor",
        f"{cause}. Give the order divided by its largest prime factor, or remove the key.",
    )


def _search(factors: list[int], prime: int) -> tuple[int, int]:
    """Look for a prime factor above `prime`, splitting the largest number first.

    Return the largest prime known at the end, and the largest composite that did not split (or 1).
    """
    pending = sorted((n, 0) for n in factors)  # each with the effort already spent on it
    unsplit = 1
    while pending and pending[-1][0] > prime:
        n, spent = pending.pop()
        effort = next((e for bits, e in _EFFORT if n.bit_length() <= bits), _LEAST_EFFORT)
        if _is_prime(n):
            prime = n
        elif spent >= effort:
            unsplit = max(unsplit, n)
        else:
            effort = effort if spent else _TRIAL_DIVISION
            for factor, _ in fmpz(n).factor_smooth(effort, 0):
                insort(pending, (int(factor), effort))
    return prime, unsplit


def _is_prime(n: int) -> bool:
    """The Baillie-PSW test, which no known composite passes."""
    return bool(fmpz(n).is_probable_prime())
