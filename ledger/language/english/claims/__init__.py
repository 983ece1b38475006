"""Finds the sentences of a draft reply that say more, or less, than the record.

`sentences` and `clauses` cut the draft up, and `grammar` reads a `Claim` from each clause. `matching` finds
the facts that a claim is about, and the `Judge` in `check` compares the two.
"""
