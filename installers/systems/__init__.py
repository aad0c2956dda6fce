"""Turning the frozen program into what the users of each system download."""
