"""Exact arithmetic, solving, real roots and the expression reader. Knows no game."""
