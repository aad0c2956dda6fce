"""Plots of data, which know nothing of where it comes from."""
