"""Forced alignment of English with PocketSphinx's model, and finding speech without a transcript."""
