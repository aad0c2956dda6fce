"""The window that compares first layers."""
