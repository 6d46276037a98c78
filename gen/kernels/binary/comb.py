"""The comb of Lopez and Dahab. Its table index is data, so it is not constant-time.

The table holds u*b for each polynomial u of `width` coefficients, and a*b is the sum of one
shifted row for each window of a. With one lane, a row is read at an unaligned address, which
shifts it by whole bytes at no cost; the accumulator is then shifted only between windows that
begin at different bits of a byte. With several lanes, rows move by whole words only.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ...ir import ops
from ...ir.builder import Bits, Builder, operand, output
from ...ir.program import Address, Kind, Routine, Target, Value
from .karatsuba import karatsuba, pieces
from .poly import Layout, Limb, Poly

_LEAF_LIMBS = 10  # the most for which the accumulators of a row fit into registers
_UNROLLED_ROWS = 16


@dataclass(frozen=True)
class Comb:
    layout: Layout
    bits: int
    width: int
    depth: int | None
    unroll: bool

    def splits(self, limbs: int, level: int) -> bool:
        return limbs > _LEAF_LIMBS if self.depth is None else level < self.depth

    @property
    def pieces(self) -> list[int]:
        return pieces(self.bits, self.layout.limb_bits, self.splits)

    @property
    def table_size(self) -> int:
        return -(-sum(map(self._piece_size, self.pieces)) // 32) * 32

    @property
    def row_reads(self) -> int:
        """About how many loads of table rows the product's code holds."""
        spans = [
            (n if self.unroll else self.layout.limb_bits, self._stride(n)) for n in self.pieces
        ]
        reads = sum(-(-n // self.width) * stride // self.layout.kind for n, stride in spans)
        return reads * self.layout.lanes

    def _stride(self, bits: int) -> int:
        """Bytes from row to row. A zero limb between them is what a shifted read brings in."""
        return (self.layout.limbs(bits + self.width - 1) + 1) * self.layout.kind

    def _piece_size(self, bits: int) -> int:
        return (self._stride(bits) << self.width) + self.layout.kind

    def _starts(self, table: Address) -> list[Address]:
        """The first row of each piece's table."""
        sizes = [self._piece_size(bits) for bits in self.pieces]
        return [table.plus(sum(sizes[:i]) + self.layout.kind) for i in range(len(sizes))]

    def tabulate(self, target: Target) -> Routine:
        table, b = output("table", self.table_size), operand("b", self.layout.size(self.bits))
        k = Builder(target, table, b)
        starts = iter(self._starts(table + 0))

        def leaf(factors: Sequence[Poly]) -> Poly:
            self._fill(next(starts), factors[0])
            return factors[0].like([], 0)

        karatsuba([Poly.load(k, self.layout, b + 0, self.bits)], self.splits, leaf)
        summary = f"table[u] = u*b for each u of {self.width} coefficients"
        return k.finish("tabulate", summary, instances=self.layout.lanes)

    def _fill(self, start: Address, b: Poly) -> None:
        k, kind, stride = b.k, self.layout.kind, self._stride(b.bits)
        k.note(f"the multiples of a piece of {b.bits} coefficients")
        k.store(start.plus(-kind), self.layout.splat(k, 0))
        shifted = [b << j for j in range(self.width)]
        for i in range(stride // kind):
            column: list[Limb] = [None]
            for power in shifted[: _UNROLLED_ROWS.bit_length() - 1]:
                limb = power.limb(i)
                column += [limb ^ row if limb and row else limb or row for row in column]
            for u, limb in enumerate(column):
                k.store(start.plus(u * stride + i * kind), limb or self.layout.splat(k, 0))
        for j in range(_UNROLLED_ROWS.bit_length() - 1, self.width):
            with k.loop(1 << j, stride) as row:
                for i in range(stride // kind):
                    below, limb = k.load(start.plus(i * kind, row), kind), shifted[j].limb(i)
                    k.store(
                        start.plus((stride << j) + i * kind, row), below ^ limb if limb else below
                    )

    def multiply(self, target: Target) -> Routine:
        c = output("c", self.layout.size(2 * self.bits - 1))
        a, table = operand("a", self.layout.size(self.bits)), operand("table", self.table_size)
        k = Builder(target, c, a, table)
        starts = iter(self._starts(table + 0))
        factor = Poly.load(k, self.layout, a + 0, self.bits)
        karatsuba([factor], self.splits, lambda f: self._comb(f[0], next(starts))).store(c + 0)
        return k.finish("comb", "c = a*b, unreduced, from b's table", instances=self.layout.lanes)

    def _comb(self, a: Poly, table: Address) -> Poly:
        k, layout = a.k, self.layout
        digits = k.local("multiplier", layout.size(a.bits))
        a.store(digits)
        grain = 8 if layout.lanes == 1 else layout.limb_bits
        windows: dict[int, list[int]] = defaultdict(list)
        for position in range(0, min(layout.limb_bits, a.bits), self.width):
            windows[position % grain].append(position)
        total, previous = a.like([], 0), 0
        for residue in sorted(windows, reverse=True):
            k.note(f"the windows that begin at bit {residue}, modulo {grain}")
            total = (total << previous - residue).known_below(2 * a.bits - 1)
            total = self._sweep(total, a, digits, table, windows[residue], residue)
            previous = residue
        return total

    def _sweep(
        self, total: Poly, a: Poly, digits: Address, table: Address, at: list[int], residue: int
    ) -> Poly:
        """Add the rows for the windows that begin `at` the same places in each limb of a."""
        k, kind = a.k, self.layout.kind
        span = self._stride(a.bits) // kind
        sums: list[Limb] = [*total.limbs, *[None] * (len(a.limbs) + span)][: len(a.limbs) + span]

        def add_rows(sums: list[Limb], j: int, by: Value | None) -> list[Limb]:
            for position in at:
                if j * self.layout.limb_bits + position < a.bits:
                    rows = self._rows(k, digits.plus(j * kind, by), position, a.bits, table)
                    reach = self.layout.limbs(a.bits + self.width - 1 + position - residue)
                    for i in range(reach):
                        offset = i * kind - (position - residue) // 8
                        sums[i] = self._add_row(k, sums[i], [row.plus(offset) for row in rows])
            return sums

        if self.unroll:
            for j in range(len(a.limbs)):
                sums[j:] = add_rows(sums[j:], j, None)
            return a.like(sums, 2 * a.bits - 1)
        bits = len(sums) * self.layout.limb_bits
        memory = k.local("sums", self.layout.size(bits))
        a.like(sums, bits).store(memory)
        with k.loop(len(a.limbs), kind) as by:
            window = Poly.load(k, self.layout, memory.plus(0, by), span * self.layout.limb_bits)
            a.like(add_rows(window.limbs, 0, by), window.bits).store(memory.plus(0, by))
        return Poly.load(k, self.layout, memory, 2 * a.bits - 1)

    def _rows(
        self, k: Builder, limb: Address, position: int, bits: int, table: Address
    ) -> list[Address]:
        """For each lane, the row that the window at `position` of the limb selects."""
        width = min(self.width, self.layout.limb_bits - position)
        byte, bit = divmod(position, 8)
        rows = []
        for lane in range(self.layout.lanes):
            load = ops.LOAD_8 if bit + width <= 8 else ops.LOAD_16
            index = k.emit(load, Kind.WORD, limb.plus(8 * lane + byte)) >> bit
            if bit + width != 8:
                index &= (1 << width) - 1
            rows.append(table.plus(8 * lane, index.apply(ops.IMUL, self._stride(bits)).value))
        return rows

    def _add_row(self, k: Builder, total: Limb, lanes: Sequence[Address]) -> Bits:
        kind = self.layout.kind
        if kind is Kind.WORD:
            return total.apply(ops.XOR, lanes[0]) if total else k.load(lanes[0], kind)
        if len(lanes) == 1:
            row = k.emit(ops.LOAD_UNALIGNED, kind, lanes[0])
        else:
            row = k.emit(ops.LOAD_LOW, kind, lanes[0]).apply(ops.LOAD_HIGH, lanes[1])
        return total ^ row if total else row
