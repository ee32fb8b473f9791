"""One module for each subcommand, which is its `command`."""
