"""The first page of the wizard: what is told apart from what."""
