"""Running the final instructions of a binary field's kernels against the model."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from ..errors import CheckError
from ..ir.program import Code, Routine
from ..kernels.binary.poly import Layout
from ..model.binary.field import Field
from ..params.sets import BinaryField
from .machine import Machine, pointer_to
from .values import Bytes, Values

_ROUNDS = 2


def check_binary_field(
    field: BinaryField,
    layout: Layout,
    codes: Mapping[str, Code],
    exports: Mapping[str, Routine],
    doubled: Mapping[Routine, Routine],
) -> int:
    """Return how many operands each kernel was given. All ones is among them."""
    model, rng = Field(field.f), Random(field.f)
    machine = Machine(Values(), codes)
    used = layout.limbs(field.m) * layout.kind

    def run(
        routine: Routine, calls: int, function: Callable[..., int], draw: Callable[[], int]
    ) -> None:
        arity = len(routine.arguments) // calls - 1
        stores: list[Bytes] = []
        expected: list[tuple[Bytes, Sequence[int]]] = []
        for _ in range(calls):
            operands = [[draw() for _ in range(layout.lanes)] for _ in range(arity)]
            inputs = [Bytes(layout.size(field.m), layout.encode(x, field.m)) for x in operands]
            stores += [inputs[0], *inputs]
            expected.append((inputs[0], list(map(function, *operands))))
        machine.run(routine.name, [pointer_to(store, len(store.data)) for store in stores])
        for store, lanes in expected:
            if store.data[:used] != layout.encode(lanes, field.m)[:used]:
                raise CheckError(f"{routine.name} disagrees with the model")

    functions: dict[str, Callable[..., int]] = {
        "fe_add": model.add,
        "fe_mul": model.mul,
        "fe_sqr": model.sqr,
        "fe_sqrt": model.sqrt,
    }
    for name, function in functions.items():
        for draw in (lambda: 2**field.m - 1, lambda: rng.getrandbits(field.m)):
            run(exports[name], 1, function, draw)
            if exports[name] in doubled:
                run(doubled[exports[name]], 2, function, draw)
    return _ROUNDS * layout.lanes
