"""What `formats.audio` needs for compressed and damaged files."""
