"""Choosing the limbs of an AVX2 variant: the cheapest layout that the bound prover accepts."""

from dataclasses import replace

from ...errors import CheckError, InputError
from ...ir.program import TARGETS
from ...kernels.prime.columns import Form
from ...kernels.prime.folding import Layout
from ...kernels.prime.limbs import LimbKernels
from ...kernels.prime.montgomery import Modulus
from ...params.sets import PrimeCurve
from ...spec.choices import Variant
from ..order import order_calls
from ..trace import trace
from .catalogue import Catalogue, conversion_steps
from .limbs import LimbRepresentation
from .shapes import Shapes
from .spread import SpreadCatalogue

_WIDEST = 51
_TOP_BITS = 52
_WITHIN = 1.26  # of the cheapest accepted layout's product, past which no other can win
# About how often a pairing takes each step, for every round of its Miller loop.
_FREQUENCY = {
    "ext_mul": 0.6,
    "ext_sqr": 1,
    "ext_mul_line": 1.2,
    "ext_cyclotomic_sqr": 3,
    "miller_double": 1,
}


def _operations(layout: Layout) -> int:
    """In a product."""
    n = layout.count
    return {
        Form.CHAINED: 4 * n * n + 2 * n,
        Form.SPLIT: 5 * n * n,
        Form.WIDE_TOP: 5 * n * n + 4 * n,
    }[layout.form]


def _layouts(p: int, variant: Variant) -> list[Layout]:
    """Cheapest product first, and then the limbs that are most nearly equal."""
    bits = p.bit_length()
    fewest = max(2, -(-(bits - 1) // _WIDEST))
    layouts = [
        Layout(p, n, w, form, floating)
        for n in ([variant.limbs] if variant.limbs else range(fewest, 2 * fewest + 2))
        for w in (
            [variant.limb_bits]
            if variant.limb_bits
            else range(-(-bits // n) - 1, -(-bits // n) + 2)
        )
        for form in Form
        for floating in (True, False)
        if 0 < w <= _WIDEST and 1 < bits - w * (n - 1) <= _TOP_BITS
    ]
    return sorted(layouts, key=lambda x: (_operations(x), abs(x.width * x.count - bits - 1)))


def _outdone(layout: Layout, accepted: Layout) -> bool:
    """With as many limbs, only a costlier quotient may still repay itself, by taking more."""
    return layout.count == accepted.count and layout != replace(accepted, floating_quotient=False)


def _cost(catalogue: Catalogue, rep: LimbRepresentation) -> float:
    """The kernels' instructions in a round. Raises CheckError if any step is refused."""
    cost = 0.0
    for step in (*conversion_steps(catalogue.shapes, rep), *catalogue.hot_steps()):
        for (call,) in order_calls(trace(step), ()):
            cost += _FREQUENCY.get(step.name, 0) * len(rep.prover.codes[call.kernel.name].body)
    return cost


def search(modulus: Modulus, curve: PrimeCurve, variant: Variant) -> Catalogue:
    spread = variant.model == "horizontal"
    refusal = "the limbs do not cover p, with a top one of 2 to 52 bits"
    accepted: dict[Layout, tuple[float, Catalogue]] = {}
    for layout in _layouts(modulus.p, variant):
        if any(_operations(layout) > _WITHIN * _operations(other) for other in accepted):
            break
        if any(_outdone(layout, other) for other in accepted):
            continue
        kernels = LimbKernels(TARGETS["avx2"], variant.schedule_window, modulus, layout, curve.beta)
        try:
            rep = LimbRepresentation(kernels, lanes=1 if spread else 4)
            catalogue = (SpreadCatalogue if spread else Catalogue)(Shapes(rep), curve)
            accepted[layout] = _cost(catalogue, rep), catalogue
        except CheckError as error:
            refusal = f"as {layout}: {error}"
    if not accepted:
        chosen = variant.limbs or variant.limb_bits
        advice = "; change or remove limbs and limb_bits" if chosen else ""
        raise (InputError if chosen else CheckError)(
            f"variant {variant.name}: no layout passes the bound prover ({refusal}){advice}"
        )
    return min(accepted.values(), key=lambda candidate: candidate[0])[1]
