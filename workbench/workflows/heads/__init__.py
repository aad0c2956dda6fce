"""The head explorer: which heads of a speech model tell two classes apart, and what they attend to."""
