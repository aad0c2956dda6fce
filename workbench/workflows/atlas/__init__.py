"""The atlas: a corpus or a search as charts, in which every mark leads to its tokens."""
