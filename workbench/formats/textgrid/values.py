"""Every form of TextGrid is a stream of numbers and strings. These classes hand them out in turn."""

import math
import re
import struct
from abc import ABC, abstractmethod

from workbench.core.annotation import Item

BINARY_SIGNATURE = b"ooBinaryFile"
UTF16_FOLLOWS = 0xFFFF
"""In the binary form, this stands in place of a text's length."""

# Each part can match in one way only. Possessive quantifiers would say so, but Python 3.11.2 gets them wrong.
_PLAIN = r"""[^-+.\d"!\[<]*"""
_INDEX = r"""[^\]\n"]{0,30}\]"""
_DECORATION = rf"""{_PLAIN}(?:(?:
      \[{_INDEX} | \[(?!{_INDEX})      # an index, as in: intervals [1]:
    | ![^\n]*(?![^\n])                 # a comment
    | (?<=[^\s=])[-+.\d]               # part of a word
    | <(?!exists>|absent>)
){_PLAIN})*"""
_NUMBER = r"""(?<![^\s=])[-+.\d][^\s"!]*(?![^\s"!])"""
_STRING = r""" "[^"]*(?:""[^"]*)*"(?!") """
_VALUE = re.compile(f"{_DECORATION} ({_STRING} | {_NUMBER} | <exists> | <absent>)", re.VERBOSE)
_ONLY_DECORATION = re.compile(_DECORATION, re.VERBOSE)


class Malformed(Exception):
    """The stream does not hold what a TextGrid has at this place."""


class Values(ABC):
    @abstractmethod
    def time(self) -> float: ...

    @abstractmethod
    def count(self) -> int: ...

    @abstractmethod
    def text(self) -> str: ...

    @abstractmethod
    def class_name(self) -> str: ...

    @abstractmethod
    def exists(self) -> bool: ...

    @abstractmethod
    def at_end(self) -> bool: ...

    @abstractmethod
    def place(self) -> str:
        """Where the last value was, for an error message."""

    def item(self, kind: str) -> Item:
        start = self.time()
        return Item(start, self.time() if kind == "interval" else start, self.text())


class TextValues(Values):
    def __init__(self, text: str, start: int = 0, end: int | None = None) -> None:
        self._text, self._offset = text, start
        self._end = len(text) if end is None else end

    def _next(self) -> str:
        if not (found := _VALUE.match(self._text, self._offset, self._end)):
            is_last = self._end == len(self._text)
            raise Malformed("the file ends too early" if is_last else "a value or quotation mark is missing")
        self._offset = found.end()
        return found[1]

    def time(self) -> float:
        value = self._next()
        try:
            # Scripts run under some locales write decimal commas; a TextGrid has no other use for them.
            return _finite(float(value.replace(",", ".")))
        except ValueError:
            raise Malformed(f"found {value[:30]} where a number belongs") from None

    def count(self) -> int:
        number = self.time()
        if number < 0 or not number.is_integer():
            raise Malformed(f"found {number} where a count belongs")
        return int(number)

    def text(self) -> str:
        value = self._next()
        if value[0] != '"':
            raise Malformed(f"found {value[:30]} where a text in double quotes belongs")
        return value[1:-1].replace('""', '"')

    def class_name(self) -> str:
        return self.text()

    def exists(self) -> bool:
        value = self._next()
        if value[0] != "<":
            raise Malformed(f"found {value[:30]} where <exists> belongs")
        return value == "<exists>"

    def at_end(self) -> bool:
        return _ONLY_DECORATION.fullmatch(self._text, self._offset, self._end) is not None

    def place(self) -> str:
        lines_before = self._text.count("\n", 0, self._offset)
        return f"line {lines_before + 1}"


class BinaryValues(Values):
    def __init__(self, content: bytes) -> None:
        self._content = content
        self._offset = len(BINARY_SIGNATURE)

    def _take(self, size: int) -> bytes:
        if self._offset + size > len(self._content):
            raise Malformed("the file ends too early")
        self._offset += size
        return self._content[self._offset - size : self._offset]

    def time(self) -> float:
        return _finite(struct.unpack(">d", self._take(8))[0])

    def count(self) -> int:
        return int.from_bytes(self._take(4))

    def text(self) -> str:
        length = int.from_bytes(self._take(2))
        if length != UTF16_FOLLOWS:
            return self._take(length).decode("latin-1")
        # The length counts characters, and one beyond the basic plane takes two units.
        characters = []
        for _ in range(int.from_bytes(self._take(2))):
            unit = self._take(2)
            characters.append(unit + self._take(2) if 0xD8 <= unit[0] <= 0xDB else unit)
        return b"".join(characters).decode("utf-16-be", errors="replace")

    def class_name(self) -> str:
        return self._take(self._take(1)[0]).decode("latin-1")

    def exists(self) -> bool:
        return self._take(1) != b"\0"

    def at_end(self) -> bool:
        return self._offset == len(self._content)

    def place(self) -> str:
        return f"byte {self._offset}"


def _finite(number: float) -> float:
    if not math.isfinite(number):
        raise Malformed(f"found {number} where a time belongs")
    return number
