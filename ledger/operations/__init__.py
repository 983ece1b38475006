"""The life of an operation: taken in, sent, looked up, judged, and written down."""
