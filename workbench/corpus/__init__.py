"""A folder of speech: its recordings, speakers and tokens."""
