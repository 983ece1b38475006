"""The console: pages for whoever is on call. It parses, calls what the commands call, and renders."""

from worker.web.console import entrance, levers, pages

# Open to the API's gate, because a browser sends a cookie and no bearer token. Each guards itself.
ROUTERS = (entrance.router, levers.router, pages.router)
