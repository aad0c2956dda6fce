"""Periodicity over time: the persistence of sliding windows, as a curve from 0 to 1."""
