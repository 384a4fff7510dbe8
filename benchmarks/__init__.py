"""Measure accuracy and speed. docs/results.md has the commands and the figures."""
