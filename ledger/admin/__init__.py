"""What operators read and do. The commands, the HTTP API and the console all call `Admin`."""

from ledger.admin.admin import Admin, migrate
from ledger.admin.selection import Keys, Selection
from ledger.model.acts import Who

__all__ = ["Admin", "Keys", "Selection", "Who", "migrate"]
