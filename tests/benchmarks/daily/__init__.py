"""A day's work on one corpus, timed through the window, the command line and Python."""
