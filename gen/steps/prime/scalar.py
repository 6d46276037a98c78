"""Steps on saturated words: linear layers are carry chains."""

from collections.abc import Mapping, Sequence
from functools import cache

from ...check.contracts import bound_sum
from ...ir.builder import Builder
from ...ir.program import Address
from ...kernels.prime.numbers import Number
from ...kernels.prime.scalar import ScalarKernels
from ..graph import Graph, Is, Node, leaves
from ..lower import Job
from .representation import Representation


class ScalarRepresentation(Representation):
    def __init__(self, kernels: ScalarKernels, beta: int) -> None:
        super().__init__(kernels.modulus.p, beta, kernels)
        self.modulus, self.narrow, self.wide = kernels.modulus, kernels.narrow, kernels.wide
        self.unit, self.narrow_limit = kernels.unit, kernels.narrow_limit
        self.wide_limit = kernels.wide_limit
        self.mul, self.mul2, self.sqr2 = kernels.mul, kernels.mul2, kernels.sqr2
        self.reducers = {1: kernels.reduce}

    def constant(self, graph: Graph, values: Sequence[int]) -> Node:
        (value,) = values
        node = graph.constant(
            (value * self.modulus.radix % self.p).to_bytes(self.narrow.size, "little")
        )
        node.bound = self.unit
        return node

    def tidy(self, graph: Graph, level: int, block: Sequence[Node]) -> Sequence[Node]:
        (node,) = block
        offset = self.modulus.offset(node.bound[0][0])
        if not (level or offset):
            return block
        result = graph.node(Is.SHRUNK if level else Is.OFFSET, node.size, block)
        result.bound = self.unit if level else bound_sum(node.bound, ((offset, offset),))
        return [result]

    def lifted(self, graph: Graph, node: Node) -> Node:
        result = graph.node(Is.LIFT, self.wide.size, [node])
        result.bound = ((0, node.bound[0][1] * self.modulus.radix),)
        return result

    def linear(self, k: Builder, jobs: Sequence[Job], homes: Mapping[Node, Address]) -> None:
        loaded = {
            node: Number.load(k, homes[node], node.size // 8, *node.bound[0])
            for node in leaves([node for node, _ in jobs], homes)
        }

        @cache
        def evaluate(node: Node) -> Number:
            if node in loaded:
                return loaded[node]
            a, *others = map(evaluate, node.terms)
            match node.role, node.data:
                case Is.SUM, _:
                    return a + others[0]
                case Is.DIFFERENCE, _:
                    return a - others[0]
                case Is.MULTIPLE, (int(factor),):
                    return a * factor
                case Is.OFFSET, _:
                    return self.modulus.non_negative(a)
                case Is.SHRUNK, _:
                    return self.modulus.shrink(a)
            n = self.modulus.n
            return Number(k, *node.bound[0], lambda width: [*[0] * n, *a.words(width - n)])

        for node, address in jobs:
            evaluate(node).store(address, node.size // 8)
