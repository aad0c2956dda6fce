"""How a TextGrid is spelled in its file, so that saving can spell it the same way."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from workbench.formats.text import LEGACY_ENCODINGS, decoded

CHRONOLOGICAL = "Praat chronological TextGrid text file"

_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True)
class Style:
    form: Literal["long", "short", "chronological", "binary"] = "long"
    encoding: str = "utf_8"
    byte_order_mark: bool = False
    line_end: str = "\n"


def decode(content: bytes) -> tuple[str, Style]:
    """The text, or none if the bytes are not text, and its style apart from the form."""
    text, encoding, has_mark = decoded(content)
    if encoding == "utf_16":
        encoding = "utf_16_be" if content.startswith(codecs.BOM_UTF16_BE) else "utf_16_le"
    line_end = _LINE_END.search(text)
    return text, Style("long", encoding, has_mark, line_end[0] if line_end else "\n")


def encode(text: str, style: Style) -> bytes:
    """In the style's encoding if the text will be read back from it unchanged, else in UTF-8."""
    text = text.replace("\n", style.line_end)
    # Praat does not recognise the chronological form behind UTF-8's mark.
    has_mark = style.byte_order_mark and (style.form, style.encoding) != ("chronological", "utf_8")
    with suppress(UnicodeEncodeError):
        content = ("\ufeff" * has_mark + text).encode(style.encoding)
        if style.encoding not in LEGACY_ENCODINGS or decode(content)[0] == text:
            return content
    return text.encode()
