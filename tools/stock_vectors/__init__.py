"""Asks real runtimes for their generators' words, their draws and their shuffles."""
