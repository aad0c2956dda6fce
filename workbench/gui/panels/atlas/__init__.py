"""The window of the atlas."""
