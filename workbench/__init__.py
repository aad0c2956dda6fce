"""Phonotope: a workbench for the shape of speech."""

__version__ = "0.3.0"
