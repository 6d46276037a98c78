"""Known answers, as bytes, for a set of characteristic 2."""

from itertools import chain, islice, repeat
from random import Random

from ...params.sets import BinarySet
from .curve import Curve, Point
from .field import Field


class BinaryOracle:
    """The `Oracle` of a binary set. Of its derived parameters it trusts only the generator."""

    def __init__(self, params: BinarySet) -> None:
        self._field = Field(params.field.f)
        self._group = params.curve
        self.fe_bytes = self._field.fe_bytes
        self.has_curve = params.curve is not None

    def field_samples(self, rng: Random, n: int) -> list[dict[str, bytes]]:
        m = self._field.m
        ones, top = (1 << m) - 1, 1 << (m - 1)
        edges = [(ones, ones), (0, ones), (1, top), (top, top), (ones, 0), (2, top)]
        if m > 64:
            edges += [(1 << 63, 1 << 64), (1 << 64, (1 << 64) - 1)]
        drawn = ((rng.getrandbits(m), rng.getrandbits(m)) for _ in repeat(None))
        return [self._sample(a, b) for a, b in islice(chain(edges, drawn), n)]

    def g1(self, k: int) -> bytes:
        return self._curve().encode_point(self._multiple(k))

    g2 = g1

    def pairing(self, j: int, k: int, kind: str = "") -> bytes:
        curve = self._curve()
        pair = {"": curve.eta, "tate": curve.tate}[kind]
        return curve.encode_gt(pair(self._multiple(j), self._multiple(k)))

    def _sample(self, a: int, b: int) -> dict[str, bytes]:
        field = self._field
        values = {
            "a": a,
            "b": b,
            "add": field.add(a, b),
            "sub": field.add(a, b),
            "mul": field.mul(a, b),
            "sqr": field.sqr(a),
            "inv": field.inv(a),
            "root": field.sqrt(a),
        }
        return {key: field.encode_fe(value) for key, value in values.items()}

    def _curve(self) -> Curve:
        if self._group is None:
            raise ValueError("a field-only set has no curve")
        return Curve(self._field, self._group.b)

    def _multiple(self, k: int) -> Point:
        return self._curve().mul(k, self._group.generator if self._group else None)
