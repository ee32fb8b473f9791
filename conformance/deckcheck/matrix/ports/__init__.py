"""A port on disk: its manifest, its tools and its build."""
