"""Ports against the spec: manifest, build, protocol, model, checks and diagnosis."""
