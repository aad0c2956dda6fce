"""The parts of the window. None knows of another."""
