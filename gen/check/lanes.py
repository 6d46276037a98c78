"""What every domain needs of the instructions on 64-bit lanes."""

from collections.abc import Sequence
from typing import Protocol, Self, TypeVar

from ..errors import CheckError
from ..ir import ops
from ..ir.program import Instruction


class Ring(Protocol):
    def __add__(self, other: Self, /) -> Self: ...

    def __sub__(self, other: Self, /) -> Self: ...

    def __mul__(self, other: Self, /) -> Self: ...


R = TypeVar("R", bound=Ring)


def arithmetic(op: ops.Op, x: Sequence[R]) -> R:
    """The result of a floating-point instruction, before it is rounded."""
    if op.symbol == "*+":
        a, b, c = (x[i] for i in op.fused or range(3))
        return a * b + c
    return x[0] + x[1] if op.symbol == "+" else x[0] - x[1] if op.symbol == "-" else x[0] * x[1]


def lane_sources(instruction: Instruction) -> list[tuple[int, int]]:
    """For an instruction that only moves lanes: the source and lane that each lane comes from."""
    op, control = instruction.op, instruction.sources[-1] if instruction.sources else None
    if not isinstance(control, int):
        return []
    lanes = range(instruction.kind // 8)
    if op is ops.SHUFPD:
        return [(i & 1, i & 2 | control >> i & 1) for i in lanes]
    if op is ops.PERMPD:
        return [(0, control >> 2 * i & 3) for i in lanes]
    if op is ops.PERM2F128:
        if control & 0x88:
            raise CheckError("zeroes a half, which the interpreter cannot follow")
        halves = [control >> i // 2 * 4 & 3 for i in lanes]
        return [(half >> 1, 2 * (half & 1) + i % 2) for i, half in enumerate(halves)]
    if op is ops.BLENDPD:
        return [(control >> i & 1, i) for i in lanes]
    return []
