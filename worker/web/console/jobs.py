"""Bulk acts: the list of them, and one's progress."""

from worker.web.console.guard import make_router, signed_in

router = make_router(signed_in)
