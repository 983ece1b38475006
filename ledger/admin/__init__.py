"""What operators do to the ledger as a whole."""
