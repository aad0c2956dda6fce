"""Recognising vowels from one or two examples of each."""
