"""The steps that every system's build shares. They need only the standard library."""
