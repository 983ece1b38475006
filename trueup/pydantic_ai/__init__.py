"""Trueup for Pydantic AI: `Agent(..., capabilities=[TrueupCapability(ledger)])`."""

from trueup.pydantic_ai.capability import TrueupCapability

__all__ = ["TrueupCapability"]
