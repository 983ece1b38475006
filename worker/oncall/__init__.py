"""What the person on call reads: the state of the whole, what is stuck, and one operation's story."""
