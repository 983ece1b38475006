"""Writing to a provider: the check, the one call, and its answer."""
