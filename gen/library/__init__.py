"""From specs to compiled libraries in a folder."""

from .builder import build, cached
from .built import Built

__all__ = ["Built", "build", "cached"]
