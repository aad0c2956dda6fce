"""Finding a corpus's tokens by search or by task, and what is done with the hits."""
