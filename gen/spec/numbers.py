"""Evaluates integer expressions such as "-(2^62 + 2^55 + 1)", refusing costly ones at once."""

from .notation import Tokens

MAX_BITS = 8192
MAX_DEPTH = 32
MAX_LENGTH = 20_000

_TOO_LARGE = f"the number is past the limit of {MAX_BITS} bits. Give a smaller one."


def parse_number(value: object) -> int:
    """Return the value of a TOML integer or string, or raise ValueError with the reason."""
    if type(value) is int:
        return _bounded(value)
    if not isinstance(value, str):
        raise ValueError('not an integer. Write one, or a string such as "2^62 + 1".')
    if len(value) > MAX_LENGTH:
        raise ValueError(f"the expression is past the limit of {MAX_LENGTH} characters.")
    tokens = Tokens(value)
    result = _sum(tokens, 0)
    if tokens.next:
        raise tokens.unexpected("one of + - * / ^")
    return result


def read_atom(tokens: Tokens, depth: int = 0) -> int:
    """Read a numeral, or an expression in brackets."""
    if tokens.accept("("):
        value = _sum(tokens, depth + 1)
        if not tokens.accept(")"):
            raise tokens.unexpected("a closing bracket")
        return value
    if not tokens.at_numeral:
        raise tokens.unexpected("a decimal or 0x number")
    numeral = tokens.take().replace("_", "")
    if len(numeral) > MAX_BITS // 3:
        raise ValueError(_TOO_LARGE)
    return _bounded(int(numeral, 16 if numeral.startswith("0x") else 10))


def _sum(tokens: Tokens, depth: int) -> int:
    value = _product(tokens, depth)
    while sign := tokens.accept("+", "-"):
        term = _product(tokens, depth)
        value = _bounded(value + term if sign == "+" else value - term)
    return value


def _product(tokens: Tokens, depth: int) -> int:
    value = _signed_power(tokens, depth)
    while operator := tokens.accept("*", "/"):
        factor = _signed_power(tokens, depth)
        if operator == "/" and (factor == 0 or value % factor):
            raise ValueError("a division is not exact. Write an expression for an integer.")
        value = _bounded(value * factor if operator == "*" else value // factor)
    return value


def _signed_power(tokens: Tokens, depth: int) -> int:
    if depth > MAX_DEPTH:
        raise ValueError(f"the nesting is past the limit of {MAX_DEPTH} levels. Simplify it.")
    if sign := tokens.accept("+", "-"):
        value = _signed_power(tokens, depth + 1)
        return value if sign == "+" else -value
    base = read_atom(tokens, depth)
    if not tokens.accept("^"):
        return base
    exponent = _signed_power(tokens, depth + 1)
    if exponent < 0:
        raise ValueError("an exponent is negative. Write an expression for an integer.")
    if (base.bit_length() - 1) * exponent > MAX_BITS:
        raise ValueError(_TOO_LARGE)
    return _bounded(base**exponent)


def _bounded(value: int) -> int:
    if value.bit_length() > MAX_BITS:
        raise ValueError(_TOO_LARGE)
    return value
