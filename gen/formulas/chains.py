"""Addition chains with subtraction, for fixed exponents in a group where inverses are free."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

Chain = dict[int, tuple[int, int]]  # n: (a, b) with n = a + b. Only b may be negative.
PRODUCT_COST = 2.2  # in squarings
_LONGEST_DIGIT = 17


def signed_digits(n: int) -> list[int]:
    """Digits -1, 0 and 1 of n from the top: the cheapest for a loop of doublings and additions."""
    digits: list[int] = []
    rest = abs(n)
    while rest:
        digits.append(0 if rest % 2 == 0 else 1 if rest == 3 else 2 - rest % 4)
        rest = (rest - digits[-1]) // 2
    return [digit if n > 0 else -digit for digit in reversed(digits)]


def cost(chain: Chain) -> float:
    return sum(1 if a == b else PRODUCT_COST for a, b in chain.values())


@cache
def best_chain(exponent: int) -> Chain:
    """Greedily add to a dictionary of odd digits whichever shortens the chain most."""
    bits = f"{exponent:b}"
    lengths = range(6, _LONGEST_DIGIT + 1)
    runs = Counter(bits[i : i + n] for n in lengths for i in range(len(bits) - n + 1))
    repeated = {int(run, 2) for run in runs if run[0] == run[-1] == "1" and bits.count(run) > 1}
    candidates = sorted(d for d in {*range(3, 32, 2), *repeated} if d < exponent)
    digits, best = [1], _chain(exponent, [1])
    while candidates:
        chain, digit = min(
            ((_chain(exponent, sorted([*digits, d])), d) for d in candidates),
            key=lambda trial: cost(trial[0]),
        )
        if cost(chain) >= cost(best):
            break
        digits, best = [*digits, digit], chain
        candidates.remove(digit)
    return best


def _chain(exponent: int, digits: Sequence[int]) -> Chain:
    chain: Chain = {}
    for i, target in enumerate([*digits[1:], exponent], start=1):
        known = [1, *chain]
        sums = ((a, target - a) for a in known if abs(target - a) in known)
        if target not in known and (pair := next(sums, None)):
            chain[target] = pair
        else:
            _extend(chain, target, digits[:i])
    return chain


def _extend(chain: Chain, target: int, digits: Sequence[int]) -> None:
    """Reach the target by doublings, and by adding digits that each clear a window of bits."""

    def last_steps(n: int) -> list[tuple[int, int]]:
        if n % 2 == 0:
            return [(n // 2, n // 2)]
        fitting = (d for digit in digits for d in (digit, -digit) if digit < n)
        return [(n - d, d) for d in fitting if (n - d) % (1 << d.bit_length() - 1) == 0]

    cheapest = dict.fromkeys([1, *chain], (0.0, (0, 0)))
    pending = [target]  # a stack, since a long exponent would recurse too deeply
    while pending:
        n = pending.pop()
        if n in cheapest:
            continue
        options, price = last_steps(n), PRODUCT_COST if n % 2 else 1
        if unknown := [a for a, _ in options if a not in cheapest]:
            pending += [n, *unknown]
        else:
            cheapest[n] = min((cheapest[a][0] + price, (a, b)) for a, b in options)
    steps: Chain = {}
    while target != 1 and target not in chain:
        steps[target] = cheapest[target][1]
        target = steps[target][0]
    chain.update(reversed(steps.items()))
