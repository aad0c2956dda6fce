"""Training a model, keeping it, scoring it and applying it."""
