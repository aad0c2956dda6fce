"""Trains the networks behind the set `auto`, and the built-in voicing model."""
