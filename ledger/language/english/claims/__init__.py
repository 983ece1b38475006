"""Finds the sentences of a draft reply that say more, or less, than the record."""
