"""An assessment as tables, charts and words, for the window and for the HTML report."""
