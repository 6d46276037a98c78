"""Tracing formulas over F_p, with reductions placed where the bound prover asks for them."""
