"""From tokens to a validated, saved and applied classifier, page by page."""
