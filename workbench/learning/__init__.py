"""Fitting, running and scoring classifiers on arrays."""
