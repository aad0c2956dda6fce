"""What workers find out about a network: its response to a token, and the shape of its filters."""
