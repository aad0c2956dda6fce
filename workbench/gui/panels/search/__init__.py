"""Finding tokens throughout the corpus."""
