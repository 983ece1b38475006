"""Plain values: states, operations, money and settings."""
