"""Route maps and what can be computed from their graphs."""
