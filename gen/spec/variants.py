"""Turns the [[variant]] tables of a spec into variants."""

from .backends import APPLICABLE, BACKENDS, BINARY, BINARY_KEYS, COMB_BACKENDS, MODELS
from .choices import Variant
from .messages import refusal, unknown
from .schema import VariantTable


def expand_variants(tables: list[VariantTable], kind: str, origin: str) -> tuple[Variant, ...]:
    """Return one variant for each model of each table, all with distinct names."""
    variants: dict[str, Variant] = {}
    for number, table in enumerate(tables, 1):
        key = f"variant[{number}]"
        models = _models(table, kind, origin, key)
        _check_choices(table, kind, origin, key)
        choices = table.model_dump(exclude={"name", "model"})
        for model in models:
            plain = table.name if len(models) == 1 else None
            variant = Variant(
                name=plain or f"{table.name or table.backend}-{model}", model=model, **choices
            )
            earlier = variants.setdefault(variant.identifier.lower(), variant)
            if earlier is not variant:
                raise refusal(
                    origin,
                    f"{key}.name",
                    f"{variant.name!r} is a duplicate of the earlier variant {earlier.name!r}."
                    " Give each a `name` that differs in more than case, - and _.",
                )
    return tuple(variants.values())


def _models(table: VariantTable, kind: str, origin: str, key: str) -> tuple[str, ...]:
    applicable = APPLICABLE[kind]
    if table.backend not in BACKENDS:
        raise refusal(origin, f"{key}.backend", unknown("back end", table.backend, applicable))
    if table.backend not in applicable:
        raise refusal(
            origin,
            f"{key}.backend",
            f"{table.backend!r} is not supported for {kind}. Choose from: {', '.join(applicable)}.",
        )
    models = applicable[table.backend]
    if table.model is None:
        return models
    if table.model not in MODELS:
        raise refusal(origin, f"{key}.model", unknown("model", table.model, models))
    if table.model not in models:
        raise refusal(
            origin,
            f"{key}.model",
            f"{table.backend!r} has no {table.model} model. Choose from: {', '.join(models)}.",
        )
    return (table.model,)


def _check_choices(table: VariantTable, kind: str, origin: str, key: str) -> None:
    """Refuse a choice that the back end would ignore."""
    comb = table.backend in COMB_BACKENDS
    combs = " and ".join(COMB_BACKENDS)
    binary_keys = [name for name in BINARY_KEYS if name in table.model_fields_set]
    if binary_keys and kind != BINARY:
        choice, cause = binary_keys[0], f"has this choice only in {BINARY}"
    elif table.comb_width is not None and not comb:
        choice, cause = "comb_width", f"has no comb; only {combs} do"
    elif not table.unroll and not comb:
        choice, cause = "unroll", f"is always unrolled; only the combs of {combs} can be rolled"
    elif (table.limbs or table.limb_bits) and table.backend != "avx2":
        choice, cause = "limbs" if table.limbs else "limb_bits", "has no choice of limbs; avx2 has"
    elif table.schedule_window is not None and table.backend == "c":
        choice, cause = "schedule_window", "is scheduled by the C compiler"
    else:
        return
    raise refusal(origin, f"{key}.{choice}", f"{table.backend!r} {cause}. Remove the key.")
