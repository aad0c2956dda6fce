"""Installing what was built, and using it as a phonetician would."""
