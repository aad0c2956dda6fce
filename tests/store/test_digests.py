import hashlib
import os

import pytest

from workbench.core.errors import FileError
from workbench.store.digests import change_stamp, content_digest


def test_the_digest_is_of_the_content(tmp_path):
    (tmp_path / "a").write_bytes(b"sound")
    assert content_digest(tmp_path / "a") == hashlib.sha256(b"sound").hexdigest()


def test_the_stamp_sees_a_replacement_of_equal_size_and_date(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    for path in (old, new):
        path.write_text(path.name)
        os.utime(path, (1, 1))
    before = change_stamp(old)
    assert change_stamp(old) == before
    new.replace(old)
    assert change_stamp(old) != before


@pytest.mark.parametrize("read", [content_digest, change_stamp])
def test_a_missing_file_is_named(tmp_path, read):
    with pytest.raises(FileError, match=r"gone\.wav: cannot be read \(no such file"):
        read(tmp_path / "gone.wav")
