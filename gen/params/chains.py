"""Addition chains for Itoh-Tsujii inversion."""

from itertools import count


def star_chain(n: int) -> tuple[int, ...]:
    """Return a shortest chain 1, ..., n in which each term is the last plus an earlier one."""
    if n == 1:
        return (1,)
    chains = (_extend((1,), n, steps) for steps in count(n.bit_length() - 1))
    return next(chain for chain in chains if chain)


def _extend(chain: tuple[int, ...], n: int, steps: int) -> tuple[int, ...] | None:
    """Search depth first for a way from `chain` to n in exactly `steps` more terms."""
    last = chain[-1]
    if steps == 1:
        return (*chain, n) if n - last in chain else None
    for earlier in reversed(chain):
        term = last + earlier
        # Either every later step doubles, or one of them adds at most the term before last.
        if term << (steps - 1) != n and (term + last) << (steps - 2) < n:
            if term << (steps - 1) < n:
                break
        elif term < n and (found := _extend((*chain, term), n, steps - 1)):
            return found
    return None
