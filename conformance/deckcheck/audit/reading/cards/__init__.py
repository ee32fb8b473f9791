"""Which pieces of a text are its cards."""
