"""The parameter explorer and the signal generator."""
