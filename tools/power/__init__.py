"""The power study: how many decks the battery needs to catch each known fault."""
