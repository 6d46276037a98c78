"""Which curves can keep F_p in twelve double-precision digits (Naehrig et al. 2010)."""

from ..spec.messages import excerpt
from .sets import PrimeCurve

BACKEND = "sse2"

MAX_V = 2_800_000  # four products of reduced digit vectors must stay below 2^53
MIN_V = 2**12  # below this, the slack of the carries is not small beside a digit
MAX_BETA = 3  # a product in F_p^2 sums 1 + |beta| products


def obstacle(curve: PrimeCurve | None) -> str | None:
    """Return why the digits cannot serve, or None if they can."""
    if curve is None or curve.family != "bn":
        return "this set is not a BN curve"
    if curve.v is None:
        return "this seed is not a cube"
    if abs(curve.v) > MAX_V:
        return f"v = {curve.v} is too large: past |v| = {MAX_V}, sums of products pass 2^53"
    if abs(curve.v) < MIN_V:
        return f"v = {curve.v} is too small: below |v| = {MIN_V}, carries do not shorten the digits"
    if abs(curve.beta) > MAX_BETA:
        return (
            f"beta = {excerpt(curve.beta)} is too large: past |beta| = {MAX_BETA}, sums of products"
            " pass 2^53"
        )
    return None
