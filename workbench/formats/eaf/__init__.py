"""ELAN's annotation files."""

from workbench.formats.eaf.document import MEDIA_LINKS
from workbench.formats.eaf.reading import read_eaf
from workbench.formats.eaf.writing import eaf_export

__all__ = ["MEDIA_LINKS", "eaf_export", "read_eaf"]
