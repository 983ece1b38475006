"""A local server that speaks Stripe's refund protocol, keeps its own truth, and fails on request."""

from executors.testing.sandbox.faults import Fault
from executors.testing.sandbox.server import Sandbox

__all__ = ["Fault", "Sandbox"]
