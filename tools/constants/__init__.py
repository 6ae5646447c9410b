"""Derivation of the curve constants in kernels/, from each curve's seed."""
