"""Asking a provider what happened. Nothing here writes to one."""
