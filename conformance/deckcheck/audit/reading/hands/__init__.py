"""Input that shows parts of decks."""
