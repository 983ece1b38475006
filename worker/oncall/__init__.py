"""Files that the person on call passes around: operations as CSV, and lists of keys."""
