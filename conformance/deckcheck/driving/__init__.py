"""Talking to a port: its process, and what to do when that breaks down."""
