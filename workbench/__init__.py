"""Phonotope: a workbench for the shape of speech."""

__version__ = "0.2.0"
