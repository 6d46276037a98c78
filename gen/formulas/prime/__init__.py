"""Pairings on BN and BLS12 curves."""
