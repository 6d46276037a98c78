"""Which back ends exist, which apply to a characteristic, and which choices each takes."""

from .choices import Variant

BACKENDS = ("c", "x64", "sse2", "adx", "pclmul", "avx2", "vpclmul")
MODELS = ("scalar", "horizontal", "vertical")

# By characteristic: the back ends that apply, each with its models.
APPLICABLE: dict[int, dict[str, tuple[str, ...]]] = {
    2: {
        "c": ("scalar",),
        "x64": ("scalar",),
        "sse2": ("horizontal", "vertical"),
        "pclmul": ("horizontal",),
        "vpclmul": ("horizontal", "vertical"),
    },
}

COMB_BACKENDS = ("x64", "sse2")


def default_variants(characteristic: int) -> tuple[Variant, ...]:
    """Return every variant that applies, with all choices left to the generator."""
    return tuple(
        Variant(f"{backend}-{model}", backend, model)
        for backend, models in APPLICABLE[characteristic].items()
        for model in models
    )
