"""What every layer shares: answers, labels, numerals, errors, limits and progress."""
