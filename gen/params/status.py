"""What a set is safe for."""

from ..spec.choices import Spec


def security(spec: Spec) -> str:
    """Return the security status of a set in one or two plain sentences."""
    if spec.choices.b is None:
        return "Field arithmetic only: unaffected by the attacks on pairings in characteristic 2."
    return (
        "This pairing is broken as cryptography: discrete logarithms in characteristic 2 take"
        " quasi-polynomial time, and a larger field is no remedy. Use it for research only."
    )
