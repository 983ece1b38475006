import hashlib


def again(key):
    """The key of the card that asks it a second time."""
    return f"{key}~2~{hashlib.sha256(key.encode()).hexdigest()[:8]}"
