"""Deciding on a model's predictions."""
