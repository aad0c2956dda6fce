"""What is open in the window, without Qt."""
