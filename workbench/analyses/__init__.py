"""The recipes that workers run, from a stretch of sound to numbers."""
