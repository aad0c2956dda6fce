"""Comparing the first layers of spectrogram networks on equal terms."""
