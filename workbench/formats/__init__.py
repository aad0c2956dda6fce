"""Sound, annotation and table files."""
