"""Announcements: their format, and the feed that they are read from."""

from ledger.events.format import Event, EventData

__all__ = ["Event", "EventData"]
