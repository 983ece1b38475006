"""Apart from the transport, so that catching it does not load the SDK."""


class NotTaken(Exception):
    """Sentry could not be reached, or turned the event away."""
