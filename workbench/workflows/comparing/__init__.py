"""How well two annotations of the same speech agree."""
