"""Pushes the feed to receivers: at least once, and in order for each operation."""
