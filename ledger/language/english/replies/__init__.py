"""Reads a reply to a numbered list. It acts on what it understands whole, and asks about the rest."""
