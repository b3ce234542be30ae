"""Labelled Markov chains, and what can be computed from a chain alone."""
