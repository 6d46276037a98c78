"""Timing generated libraries, and other libraries beside them."""
