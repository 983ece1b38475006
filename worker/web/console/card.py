"""One card's page, and its levers."""

from worker.web.console.guard import make_router, signed_in

router = make_router(signed_in)
