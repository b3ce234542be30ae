"""Worked solutions, by topic."""
