"""Input that shows whole decks."""
