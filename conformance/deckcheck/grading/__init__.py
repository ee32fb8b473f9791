"""Grading a class: many submissions, each held to a kit or audited as a whole program."""
