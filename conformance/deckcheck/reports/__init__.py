"""Views of results. Nothing here knows of processes or ports."""
