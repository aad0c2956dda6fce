"""Annotations being edited, and everything that keeps their edits from being lost."""
