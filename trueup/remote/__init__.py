"""The ledger behind a server. It only translates calls into requests, and holds none of the rules."""
