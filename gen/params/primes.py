"""Primality, and the order in which a search visits the neighbours of a number."""

from collections.abc import Iterator

from flint import fmpz


def is_prime(n: int) -> bool:
    """The Baillie-PSW test, which no known composite passes."""
    return bool(fmpz(n).is_probable_prime())


def nearest_first(centre: int, radius: int) -> Iterator[int]:
    """Yield centre - 1, centre + 1, centre - 2, and so on to the distance `radius`."""
    for distance in range(1, radius + 1):
        yield from (centre - distance, centre + distance)
