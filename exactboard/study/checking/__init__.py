"""The parts of checking: reading an answer, grading it, and finding its causes."""
