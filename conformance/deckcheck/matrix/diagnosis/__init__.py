"""Cutting a failure down, and saying where to look."""
