"""Matplotlib figures. Exact values become floats here, at the moment of drawing."""
