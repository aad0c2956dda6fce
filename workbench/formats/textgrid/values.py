"""Every form of TextGrid is a stream of numbers and strings. These classes hand them out in turn."""

import math
import re
import struct
from abc import ABC, abstractmethod
from itertools import islice

BINARY_SIGNATURE = b"ooBinaryFile"

_VALUE = re.compile(
    r"""
      ![^\n]*                          # a comment
    | \[[^\]\n"]*\]                    # an index, as in: intervals [1]:
    | ( "[^"]*(?:""[^"]*)*"            # a string, its quotes doubled
      | (?<![^\s=])[-+.\d][^\s"!]*     # a number
      | <exists> | <absent>
      )
    """,
    re.VERBOSE,
)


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


class TextValues(Values):
    def __init__(self, text: str) -> None:
        self._text = text.replace("\r\n", "\n").replace("\r", "\n")
        self._values: list[str] = list(filter(None, _VALUE.findall(self._text)))
        self._taken = 0

    def _next(self) -> str:
        if self._taken == len(self._values):
            raise Malformed("the file ends too early")
        self._taken += 1
        return self._values[self._taken - 1]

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
        return self._taken == len(self._values)

    def place(self) -> str:
        offsets = (match.start() for match in _VALUE.finditer(self._text) if match[1])
        offset = next(islice(offsets, max(self._taken - 1, 0), None), 0)
        lines_before = self._text.count("\n", 0, offset)
        return f"line {lines_before + 1}"


class BinaryValues(Values):
    _UTF16_FOLLOWS = 0xFFFF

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
        if length != self._UTF16_FOLLOWS:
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
