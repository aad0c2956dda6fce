"""Comparing a file with what its header promises. libsndfile reads what is there and raises no error."""

import re

HEAD_BYTES = 1024

_LOGGED_SIZES = re.compile(r"(?:data|SSND|Data Size|riff|Riff size) +: (\d+) \(should be (\d+)\)")
_STREAMED_SIZES = (2**32 - 1, 2**31 - 1, 0x7FFFF000)
"""What programs write where they cannot go back to fill in the size."""
_SPHERE_FRAMES = re.compile(rb"\nsample_count -i (\d{1,18})")
_OGG_CUT = re.compile(r"without an End-Of-Stream flag|lacks an end-of-stream bit")
_LARGEST_TAG_BYTES = 16_384


def is_truncated(head: bytes, log: str, frames: int) -> bool:
    if head.startswith(b"NIST_1A") and (promised := _SPHERE_FRAMES.search(head)):
        return frames < int(promised[1])
    sizes = _LOGGED_SIZES.search(log)
    is_short = sizes is not None and int(sizes[2]) < int(sizes[1]) and int(sizes[1]) not in _STREAMED_SIZES
    return is_short or _OGG_CUT.search(log) is not None


def outgrew_header(head: bytes, tail: bytes, size: int) -> bool:
    """Whether a WAV goes on past its declared end, as when a recorder died between updates of the header."""
    return head.startswith(b"RIFF") and size > declared_end(head) + _LARGEST_TAG_BYTES and tail != b"ID3"


def declared_end(head: bytes) -> int:
    return 8 + int.from_bytes(head[4:8], "little")
