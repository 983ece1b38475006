"""Decisions: cards, the check-ins that list them, and carrying out the answers."""
