"""From transcripts to tiers of words and phones."""
