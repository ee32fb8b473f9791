"""What a port should answer. Nothing here starts a process."""
