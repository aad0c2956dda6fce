"""Measuring any recipe on any tokens, through the cache and the workers."""
