"""Turns: what the model did, what it may say, and the tools that it was given."""
