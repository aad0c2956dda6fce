"""The shapes of single stretches, their distances, and the tokens most like them."""
