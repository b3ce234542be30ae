"""Studies that work on any question and return data."""
