"""Looking inside a model: its filters, their shape, and the shape of its features."""
