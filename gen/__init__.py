"""Pairsmith: from a short spec to a checked x86-64 pairing library."""

__version__ = "0.1.0"
