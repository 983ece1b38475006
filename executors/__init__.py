"""One module for each outside system. Each knows only the port, `ledger.actions`."""
