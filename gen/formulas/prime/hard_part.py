"""The power (p^4 - p^2 + 1)/r in the cyclotomic group, as a program for a small machine."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from ...params.sets import PrimeCurve
from ..chains import best_chain, cost


class Do(IntEnum):
    MUL = 0
    SQUARE = 1  # as many times as the second operand says
    CONJUGATE = 2
    FROBENIUS = 3
    FROBENIUS2 = 4


class Row(NamedTuple):
    do: Do
    result: int
    a: int
    b: int


@dataclass(frozen=True, eq=False)
class Power:
    """A power of the program's input. Equal operations give the same object."""

    known: dict[tuple[Do, Power, Power | None], Power]

    def _then(self, do: Do, other: Power | None = None) -> Power:
        return self.known.setdefault((do, self, other), Power(self.known))

    def __mul__(self, other: Power) -> Power:
        return self._then(Do.SQUARE) if other is self else self._then(Do.MUL, other)

    def __invert__(self) -> Power:
        return self._then(Do.CONJUGATE)

    def frobenius(self, times: int = 1) -> Power:
        power = self._then(Do.FROBENIUS2) if times & 2 else self
        return power._then(Do.FROBENIUS) if times & 1 else power

    def __pow__(self, exponent: int) -> Power:
        powers = {1: self}
        for n, (a, b) in best_chain(abs(exponent)).items():
            powers[n] = powers[a] * (powers[b] if b > 0 else ~powers[-b])
        return powers[exponent] if exponent > 0 else ~powers[-exponent]


def _to_the_seed(curve: PrimeCurve, f: Power) -> Power:
    v = curve.v
    if v and 3 * cost(best_chain(abs(v))) < cost(best_chain(abs(curve.u))):
        return ((f**v) ** v) ** v
    return f**curve.u


def _bn(curve: PrimeCurve, f: Power) -> Power:
    """Scott and others, 2009: y0 * y1^2 * y2^6 * y3^12 * y4^18 * y5^30 * y6^36."""
    a = _to_the_seed(curve, f)
    b = _to_the_seed(curve, a)
    c = _to_the_seed(curve, b)
    y0 = (f * (f * f.frobenius()).frobenius()).frobenius()
    y1, y2, y3 = ~f, b.frobenius(2), ~a.frobenius()
    y4, y5, y6 = ~(a * b.frobenius()), ~b, ~(c * c.frobenius())
    s = y6**2 * y4 * y5
    t = ((s * y3 * y5) ** 2 * s * y2) ** 2
    return (t * y1) ** 2 * t * y0


def _bn_multiple(curve: PrimeCurve, f: Power) -> Power:
    """Fuentes-Castaneda and others, 2011: the same to the power 2u(6u^2 + 3u + 1)."""
    a = _to_the_seed(curve, f) ** 2
    b = a**2 * a
    c = _to_the_seed(curve, b)
    d = _to_the_seed(curve, c**2) * c * b
    e = d * ~a
    return (((~f * e).frobenius() * d).frobenius() * e).frobenius() * c * d * f


def _bls12(curve: PrimeCurve, f: Power, multiple: int) -> Power:
    """Hayashida, Hayasaka and Teruya, 2020: (u - 1)^2/3 * (u + p)(u^2 + p^2 - 1) + 1."""
    u = curve.u
    a = (f ** ((u - 1) * multiple // 3)) ** (u - 1)
    c = a**u * a.frobenius()
    return (c**u) ** u * c.frobenius(2) * ~c * f**multiple


def hard_part(curve: PrimeCurve, exact: bool) -> list[Row]:
    """The input is in register 0, and the last row has the result. Unless it is `exact`, the
    result is raised to a further power that is prime to r."""
    f = Power({})
    if curve.family == "bn":
        return _compile(f, (_bn if exact else _bn_multiple)(curve, f))
    return _compile(f, _bls12(curve, f, 1 if exact else 3))


def _compile(start: Power, end: Power) -> list[Row]:
    operations = {result: key for key, result in start.known.items()}
    uses = {end: 1}
    for result in reversed(operations):
        for operand in filter(None, operations[result][1:] if result in uses else ()):
            assert isinstance(operand, Power)
            uses[operand] = uses.get(operand, 0) + 1
    registers = {start: 0}
    rows: list[Row] = []
    for result, (do, a, b) in operations.items():
        if result not in uses:
            continue
        first, second = registers[a], registers[b] if b else 1
        for operand in filter(None, (a, b)):
            uses[operand] -= 1
            if not uses[operand]:
                del registers[operand]
        free = (n for n in (first, *range(len(registers) + 1)) if n not in registers.values())
        registers[result] = next(free)
        last = rows[-1] if rows else None
        if last and do is last.do is Do.SQUARE and last.result == first == registers[result]:
            rows[-1] = last._replace(b=last.b + 1)
        else:
            rows.append(Row(do, registers[result], first, second))
    return rows
