"""Validation and MSMs in shards across a Ray cluster. Ray is imported by the first call."""

from ._jobs import msm, validate_file

__all__ = ["msm", "validate_file"]
