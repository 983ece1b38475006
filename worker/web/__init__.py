"""The HTTP API. Each route parses, calls `Ledger`, and answers."""
