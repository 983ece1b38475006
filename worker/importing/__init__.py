"""`trueup import`: reads a file of another system's operations and cards, and has the ledger adopt them."""
