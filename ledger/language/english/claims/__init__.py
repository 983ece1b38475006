"""Finds the sentences of a draft reply that say more, or less, than the record.

Finding sees no facts: `sentences` and `clauses` cut the draft up, and `grammar` reads a `Claim` from each
clause. Judging takes claims from any source: `matching` finds the writes that one is about, `reading` what
the lookups showed, and the `Judge` decides. `check` joins the two.
"""
