"""The window. It draws the workspace and passes on what the user does; it holds no science."""
