"""Linear layers that treat every limb alike, with no carries between them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from ..ir.builder import Bits, Builder
from ..ir.program import Address, Constant, Kind, Value
from .graph import Node, leaves
from .lower import Job

Evaluate = Callable[[Node], Bits]
Combine = Callable[[Node, Evaluate], Bits]  # one limb of a node, given a way to get its terms
_UNROLLED_INSTRUCTIONS = 40


def limbwise(
    k: Builder,
    jobs: Sequence[Job],
    homes: Mapping[Node, Address],
    kinds: Sequence[Kind],
    combine: Combine,
    start: int = 0,
) -> None:
    """Do all the jobs for one limb, in registers, before the next.

    `kinds` lists the limbs, which begin `start` bytes into each element.
    """
    sources = leaves([node for node, _ in jobs], homes)

    def one_limb(offset: int, kind: Kind, by: Value | None) -> None:
        loaded = {node: k.load(homes[node].plus(offset, by), kind) for node in sources}

        @cache
        def evaluate(node: Node) -> Bits:
            return loaded.get(node) or combine(node, evaluate)

        for node, address in jobs:
            k.store(address.plus(offset, by), evaluate(node))

    # A constant is addressed relative to the instruction, which leaves no room for an index.
    fixed = any(isinstance(homes[node].buffer, Constant) for node in sources)
    short = (len(sources) + len(jobs)) * len(kinds) <= _UNROLLED_INSTRUCTIONS
    rolled = 0 if fixed or short or len(kinds) < 3 else kinds.count(kinds[0])
    if rolled:
        with k.loop(rolled, kinds[0]) as counter:
            one_limb(start, kinds[0], counter)
    for i in range(rolled, len(kinds)):
        one_limb(start + sum(kinds[:i]), kinds[i], None)
