"""The one engine behind the command, the pytest items and every report."""
