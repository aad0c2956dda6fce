"""Suggesting the vowels of a corpus from a few examples."""
