"""Edits as the user thinks of them, turned into changes to an annotation."""
