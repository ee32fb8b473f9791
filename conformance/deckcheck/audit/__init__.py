"""Auditing decks from a file, a command, a port or Python."""
