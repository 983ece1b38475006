"""Reads a reply to a numbered list. It takes the answers that it fully understands, and asks about the rest.

`reply` runs the steps: `quotes` and `signature` keep the person's own words, `atoms` and `segments` divide
them among the items, `parse` and `meaning` read each part, and `spillover` doubts what nearby words may undo.
"""
