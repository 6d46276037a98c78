"""Splits mathematics, as it is pasted from papers, Sage and Magma, into tokens."""

import re

from .messages import excerpt

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_TYPOGRAPHY = str.maketrans(
    _SUPERSCRIPTS + "\N{MINUS SIGN}\N{EN DASH}·⋅\N{MULTIPLICATION SIGN}{}", "0123456789--***()"
)
_TOKEN = re.compile(r"0x[0-9a-f]+(?:_[0-9a-f]+)*|[0-9]+(?:_[0-9]+)*|\S")


class Tokens:
    """A cursor over numerals and single characters, in lower case, with `^` for any power."""

    def __init__(self, text: str) -> None:
        text = re.sub(f"[{_SUPERSCRIPTS}]+", r"^\g<0> ", text.lower().replace("**", "^"))
        self._tokens: list[str] = _TOKEN.findall(text.translate(_TYPOGRAPHY))
        self._position = 0

    @property
    def next(self) -> str:
        """The token at the cursor; empty at the end."""
        return self._tokens[self._position] if self._position < len(self._tokens) else ""

    @property
    def at_numeral(self) -> bool:
        return "0" <= self.next[:1] <= "9"

    def take(self) -> str:
        token = self.next
        self._position += 1
        return token

    def accept(self, *choices: str) -> str:
        """Take the next token if it is one of `choices`; otherwise return the empty string."""
        return self.take() if self.next in choices else ""

    def unexpected(self, wanted: str) -> ValueError:
        """Return the error for a place where `wanted` should have come."""
        before = "".join(self._tokens[max(0, self._position - 6) : self._position])
        place = f"after {excerpt(before)!r}" if before else "at the start"
        found = repr(excerpt(self.next)) if self.next else "nothing"
        return ValueError(f"expected {wanted} {place}, but found {found}.")
