"""Videos and tables of numbers, as evenly spaced samples."""
