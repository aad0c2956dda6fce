"""Sweeps of the embedding and the three fundamental variations, for one signal or a corpus."""
