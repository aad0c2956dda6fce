"""Praat TextGrids in their long, short, chronological and binary forms."""

from workbench.formats.textgrid.reading import (
    MAX_TEXTGRID_BYTES,
    TEXTGRID_SUFFIX,
    irregularities,
    parse_textgrid,
    read_textgrid,
    textgrid_content,
)
from workbench.formats.textgrid.recovering import recover_textgrid
from workbench.formats.textgrid.style import Style
from workbench.formats.textgrid.writing import textgrid_bytes

__all__ = [
    "MAX_TEXTGRID_BYTES",
    "TEXTGRID_SUFFIX",
    "Style",
    "irregularities",
    "parse_textgrid",
    "read_textgrid",
    "recover_textgrid",
    "textgrid_bytes",
    "textgrid_content",
]
