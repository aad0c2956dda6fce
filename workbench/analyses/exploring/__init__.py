"""Sweeps of the embedding, the three fundamental variations, and patches of spectrograms."""
