"""Checks before a flight. They only read: each says what it found, and how to put it right."""
