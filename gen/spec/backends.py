"""Which back ends exist, which serve each kind of set, and which choices each takes."""

from .choices import Variant

BACKENDS = ("c", "x64", "sse2", "adx", "pclmul", "avx2", "vpclmul")
MODELS = ("scalar", "horizontal", "vertical")

# The kinds of set, as messages name them.
BINARY = "characteristic 2"
PRIME_FIELD = "a prime field"
PRIME_CURVE = "a BN or BLS12 curve"

_PRIME: dict[str, tuple[str, ...]] = {
    "c": ("scalar",),
    "x64": ("scalar",),
    "adx": ("scalar",),
    "sse2": ("horizontal",),  # for some seeds only: see `params.digits`
}

# By kind of set: the back ends that apply, each with its models.
APPLICABLE: dict[str, dict[str, tuple[str, ...]]] = {
    BINARY: {
        "c": ("scalar",),
        "x64": ("scalar",),
        "sse2": ("horizontal", "vertical"),
        "pclmul": ("horizontal",),
        "vpclmul": ("horizontal", "vertical"),
    },
    PRIME_FIELD: _PRIME,
    PRIME_CURVE: _PRIME | {"avx2": ("horizontal", "vertical")},
}

COMB_BACKENDS = ("x64", "sse2")
BINARY_KEYS = ("comb_width", "karatsuba_depth", "unroll")


def default_variants(kind: str) -> tuple[Variant, ...]:
    """Return every variant that applies, with all choices left to the generator."""
    return tuple(
        Variant(f"{backend}-{model}", backend, model)
        for backend, models in APPLICABLE[kind].items()
        for model in models
    )
