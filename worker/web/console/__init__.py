"""The console: pages for whoever is on call. It parses, calls what the commands call, and renders."""

from worker.web.console import (
    bulk,
    card,
    conversation,
    deliveries,
    entrance,
    history,
    jobs,
    levers,
    lists,
    operation,
    overview,
    pauses,
)

_PAGES = (overview, lists, operation, levers, card, conversation, deliveries, pauses, bulk, jobs, history)

# Open to the API's gate, because a browser sends a cookie and no bearer token. Each guards itself.
ROUTERS = (entrance.router, *(each.router for each in _PAGES), entrance.last_router)
