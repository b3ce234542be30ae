"""Reading and writing models, and the built-in boards."""
