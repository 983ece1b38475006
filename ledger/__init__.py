"""What is known, and the rules. A chatbot needs nothing but this package."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ledger.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """The store is loaded on first use, so a module that only declares an action does without it."""
        # Python asks for a submodule by name before it imports it, and that must not load the rest.
        if name[:1].isupper() or name == "__all__":
            public = importlib.import_module("ledger.public")
            if name in (*public.__all__, "__all__"):
                return getattr(public, name)
        raise AttributeError(f"module 'ledger' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __getattr__("__all__")
