"""Praat TextGrids: the long, short, chronological and binary forms are read, and the long form is written."""

from workbench.formats.textgrid.reading import TEXTGRID_SUFFIX, irregularities, read_textgrid
from workbench.formats.textgrid.writing import textgrid_bytes

__all__ = ["TEXTGRID_SUFFIX", "irregularities", "read_textgrid", "textgrid_bytes"]
