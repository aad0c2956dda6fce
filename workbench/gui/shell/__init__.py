"""The main window, its docks, its table of commands and its theme."""
