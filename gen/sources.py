"""The text of a generated library, before any tool has run."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Unit:
    """A .c or .asm file that becomes one object. Base names are unique within a set."""

    path: str
    flags: tuple[str, ...] = ()  # beyond the common ones, such as -mavx2


@dataclass(frozen=True)
class Sources:
    """Everything in DIR/N/ but the build files. Paths are relative to that folder."""

    files: Mapping[str, str]  # the public header is N.h
    units: tuple[Unit, ...]
    manifest: Mapping[str, Any]
