"""Derived, checked and frozen parameters: all that code generation knows of a set."""

from dataclasses import dataclass

from ..spec.choices import Variant


@dataclass(frozen=True)
class BinaryField:
    """F_2[x]/(f). Polynomials are integers whose bit i is the coefficient of x^i."""

    m: int
    f: int
    sqrt_x: int
    trace_mask: int  # bit i is Tr(x^i)
    inversion_chain: tuple[int, ...]  # 1, ..., m - 1; each is the last plus an earlier one


@dataclass(frozen=True)
class BinaryCurve:
    """y^2 + y = x^3 + x + b, of order 2^m + 1 + nu*2^((m + 1)/2) = cofactor*r."""

    b: int
    nu: int
    alpha: int  # alpha and beta are the constants of the Miller loop's lines
    beta: int
    order: int
    cofactor: int
    r: int
    generator: tuple[int, int]


@dataclass(frozen=True)
class BinarySet:
    """A binary field, with or without a pairing, and the variants to build."""

    name: str
    security: str  # one or two plain sentences
    variants: tuple[Variant, ...]
    field: BinaryField
    curve: BinaryCurve | None


ParameterSet = BinarySet
