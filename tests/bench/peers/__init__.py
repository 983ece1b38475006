"""The same job on other job systems, in tables that hold no more than it needs."""
