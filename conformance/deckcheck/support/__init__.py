"""Files, processes, safe text and errors: nothing here knows about cards."""
