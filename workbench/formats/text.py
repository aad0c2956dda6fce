"""From a file to its text, within a limit on size."""

import codecs
import io
import os
from pathlib import Path
from typing import NamedTuple

from workbench.core.errors import FileError, naming

MAX_TEXT_BYTES = 50_000_000
LEGACY_ENCODINGS = ["cp1252", "mac_roman"]

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", *LEGACY_ENCODINGS]
_UTF16_MARKS = {codecs.BOM_UTF16_LE: "utf_16_le", codecs.BOM_UTF16_BE: "utf_16_be"}


class Decoded(NamedTuple):
    text: str
    """Empty if the bytes are not text."""
    encoding: str
    byte_order_mark: bool


def file_content(path: Path, max_bytes: int = MAX_TEXT_BYTES) -> bytes:
    with naming(path, "read"), io.FileIO(path) as file:
        if os.fstat(file.fileno()).st_size > max_bytes:
            raise FileError(path, f"a file of this kind may be at most {max_bytes // 10**6} MB")
        return file.readall()


def decoded(content: bytes) -> Decoded:
    """Unicode is recognised without the detector, which takes longer than parsing a small TextGrid."""
    encoding = _UTF16_MARKS.get(content[:2], "ascii" if content.isascii() else "utf_8")
    try:
        if "\0" not in (text := content.decode(encoding)):
            return Decoded(text.removeprefix("\ufeff"), encoding, text.startswith("\ufeff"))
    except UnicodeError:
        pass
    import charset_normalizer

    best = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0).best()
    return Decoded("", "utf_8", False) if best is None else Decoded(str(best), best.encoding, best.bom)


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_text(path: Path) -> str:
    content = file_content(path)
    if not (text := decoded(content).text):
        raise FileError(path, "the file is not text" if content else "the file is empty")
    return text


def numbered_lines(path: Path) -> list[tuple[int, str]]:
    """The lines that are not blank."""
    lines = with_plain_line_ends(read_text(path)).split("\n")
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
