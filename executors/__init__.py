"""One package for each outside system.

Each knows only the port, `ledger.actions`, and imports its own modules relatively, so a copy of it works.
"""
