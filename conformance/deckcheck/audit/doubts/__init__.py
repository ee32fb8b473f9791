"""Verdicts that rest on a guess about the input. Each becomes a refusal or a question."""
