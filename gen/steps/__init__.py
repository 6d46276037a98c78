"""Tracing a formula, and lowering the trace to kernel calls and linear layers."""
