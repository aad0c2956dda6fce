"""The pages around a pretrained speech model: the head explorer and speaker verification."""
