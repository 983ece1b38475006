"""What the ledger lets go of: a conversation's words on request, and old records by age."""
