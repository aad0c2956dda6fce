"""The window that looks inside a model."""
