"""Whole jobs, shared by the window, the commands and Python."""
