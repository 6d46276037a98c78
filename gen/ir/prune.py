"""Dead code elimination."""

from collections.abc import Sequence

from . import ops
from .program import Instruction, Register, Value


def prune(body: Sequence[Instruction]) -> list[Instruction]:
    """Drop each instruction whose results and flags nobody reads. Its note moves on."""
    needed: set[Value | Register] = set()
    flags: set[str] = set()
    kept: list[Instruction] = []
    for instruction in reversed(body):
        op = instruction.op
        if (
            not instruction.results
            or op is ops.LOOP
            or not needed.isdisjoint(instruction.results)
            or not flags.isdisjoint(op.writes)
        ):
            flags.difference_update(op.writes)
            flags.update(op.reads)
            needed.update(instruction.values())
            kept.append(instruction)
        elif instruction.note and kept and not kept[-1].note:
            kept[-1] = kept[-1]._replace(note=instruction.note)
    return kept[::-1]
