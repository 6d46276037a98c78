"""The instructions that ship."""

from collections.abc import Iterable

from .ir.portable import as_written
from .ir.program import Code, Routine
from .x86.allocate import allocate


def finalize(roots: Iterable[Routine]) -> dict[str, Code]:
    """Return the final instructions of the routines and of all that they call, callees first."""
    codes: dict[str, Code] = {}

    def visit(routine: Routine) -> None:
        if routine.name not in codes:
            for callee in routine.callees:
                visit(callee)
            codes[routine.name] = (as_written if routine.target.portable else allocate)(routine)
        assert codes[routine.name].routine is routine, f"two routines are named {routine.name}"

    for root in roots:
        visit(root)
    return codes
