"""The public questions, by topic."""
