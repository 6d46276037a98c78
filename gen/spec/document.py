"""Turns TOML into a `Spec` of the family that it asks for."""

import tomllib
from typing import Any

from ..errors import InputError
from .choices import BinaryChoices, Spec
from .messages import excerpt, refusal
from .names import check_set_name
from .polynomials import MAX_DEGREE, parse_polynomial
from .schema import BinaryCurveTable, Document, FieldTable, validate
from .variants import expand_variants

MAX_PRIME_BITS = 1024

_ONLY_BINARY = "Only binary fields are: use a [field] table with characteristic = 2."


def parse_document(text: str, origin: str, default_name: str) -> Spec:
    """Return the spec that `text` holds, or raise InputError at its first fault."""
    document = validate(Document, _decode(text, origin), origin)
    field = _supported_field(document, origin)
    choices = _binary_choices(field, document.curve, origin)
    variants = expand_variants(document.variant, field.characteristic, origin)
    try:
        name = document.name or check_set_name(default_name)
    except ValueError as error:
        raise refusal(origin, "name (by default the file's stem)", str(error)) from None
    return Spec(name, origin, choices, variants)


def _decode(text: str, origin: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause = str(error).replace("end of document", f"line {len(text.splitlines())}, the last")
        raise InputError(
            f"{origin}: broken TOML: {cause}. Correct that line; text and expressions go in quotes."
        ) from None
    except ValueError:
        raise InputError(f"{origin}: an integer is past the size limit. Shorten it.") from None
    except RecursionError:
        raise InputError(f"{origin}: the TOML is nested too deeply. Flatten it.") from None


def _supported_field(document: Document, origin: str) -> FieldTable:
    if document.curve and "family" in document.curve:
        raise refusal(origin, "curve.family", f"curve families are not supported. {_ONLY_BINARY}")
    if document.field is None:
        raise refusal(
            origin,
            "field",
            "this table is missing. Add [field] with its characteristic.",
        )
    p = document.field.characteristic
    if p != 2:
        cause = f"characteristic {excerpt(p)} is"
        if p.bit_length() > MAX_PRIME_BITS:
            cause += f" past the limit of {MAX_PRIME_BITS} bits, and"
        raise refusal(origin, "field.characteristic", f"{cause} not supported. {_ONLY_BINARY}")
    return document.field


def _binary_choices(field: FieldTable, curve: dict[str, Any] | None, origin: str) -> BinaryChoices:
    f = sum(1 << exponent for exponent in _modulus(field, origin))
    if curve is None:
        return BinaryChoices(f)
    table = validate(BinaryCurveTable, curve, origin, "curve")
    return BinaryChoices(f, table.b, table.cofactor)


def _modulus(field: FieldTable, origin: str) -> dict[int, int]:
    key, p = "field.polynomial", field.characteristic
    if field.polynomial is None:
        raise refusal(origin, key, 'this key is missing. Add one such as "x^17 + x^3 + 1".')
    try:
        coefficients = parse_polynomial(field.polynomial, p)
    except ValueError as error:
        raise refusal(origin, key, str(error)) from None
    if max(coefficients, default=0) < 2:
        raise refusal(
            origin, key, f"the degree modulo {p} is below 2. Use one from 2 to {MAX_DEGREE}."
        )
    return coefficients
