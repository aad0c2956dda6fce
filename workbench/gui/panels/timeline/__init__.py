"""Waveform, spectrogram and tiers on one time axis."""
