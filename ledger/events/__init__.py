"""Announcements: how they are stored, and the feed that they are read from."""
