"""What a model said, what a person made of it, and keeping the two apart."""
