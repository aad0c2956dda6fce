import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from workbench.store.cache import Cache, memoised

ENTRIES = {f"key {number}": np.random.default_rng(number).bytes(3000) for number in range(30)}


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "new folder" / "cache.sqlite"
    with Cache(path) as cache:
        for key, value in ENTRIES.items():
            cache.put(key, value)
    return path


def test_entries_outlast_the_connection_and_can_be_replaced(path):
    with Cache(path) as cache:
        assert {key: cache.get(key) for key in ENTRIES} == ENTRIES
        assert cache.get("other") is None
        cache.put("key 1", b"new")
        assert cache.get("key 1") == b"new"


@pytest.mark.parametrize("seed", range(40))
def test_a_damaged_file_gives_nothing_wrong_and_is_rebuilt(path, seed):
    random, content = np.random.default_rng(seed), bytearray(path.read_bytes())
    start = int(random.integers(200 if seed % 3 == 0 else len(content)))
    if seed % 4 == 0:
        del content[start:]
    else:
        length = len(content[start : start + 8 ** (seed % 5)])
        content[start : start + length] = random.bytes(length)
    path.write_bytes(content)
    for _ in range(2):  # Damage that is met late takes the entries before it along.
        with Cache(path) as cache:
            for key, value in ENTRIES.items():
                assert cache.get(key) in (value, None)
                cache.put(key, value)
    with Cache(path) as cache:
        assert {key: cache.get(key) for key in ENTRIES} == ENTRIES


@pytest.mark.parametrize("offset", [18, 19])
def test_a_header_that_claims_a_newer_sqlite_is_damage_too(path, offset):
    content = bytearray(path.read_bytes())
    content[offset] = 9
    path.write_bytes(content)
    with Cache(path) as cache:
        for _ in range(2):
            cache.put("new", b"value")
        assert cache.get("new") == b"value"


def test_the_size_limit_holds_and_the_least_used_go_first(tmp_path):
    path, limit = tmp_path / "cache.sqlite", 400_000
    with Cache(path, limit) as cache:
        cache.put("favourite", b"kept")
        for number in range(200):
            cache.put(str(number), bytes(20_000))
            assert cache.get("favourite") == b"kept"
        assert cache.get("0") is None
        assert cache.get("190") == bytes(20_000)
    assert limit / 2 < sum(file.stat().st_size for file in tmp_path.iterdir()) <= limit


def test_a_locked_cache_is_neither_deleted_nor_waited_for_again(path, monkeypatch):
    connections, connect = [], sqlite3.connect
    with closing(connect(path)) as other, Cache(path) as cache:
        monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connections.append(a) or connect(*a, **k))
        other.execute("BEGIN EXCLUSIVE")
        for number in range(20):
            cache.put(str(number), b"lost")
        assert len(connections) == 1
    with Cache(path) as cache:
        assert cache.get("key 1") == ENTRIES["key 1"]


def test_a_memo_is_computed_once_and_again_if_damaged(tmp_path):
    path, answers = tmp_path / "memo", iter([b"first", b"second", b"unwritten"])
    assert [memoised(path, answers.__next__) for _ in range(2)] == [b"first", b"first"]
    path.write_bytes(path.read_bytes()[:-1])
    assert memoised(path, answers.__next__) == b"second"
    assert memoised(path / "in a file", answers.__next__) == b"unwritten"


def test_two_programs_can_share_a_cache(path):
    def fill(name):
        with Cache(path) as cache:
            for number in range(50):
                cache.put(f"{name} {number}", name.encode())
            return {cache.get(f"{name} {number}") for number in range(50)} - {None}

    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(fill, "ab")
    assert first <= {b"a"}
    assert second <= {b"b"}
    with Cache(path) as cache:
        assert {key: cache.get(key) for key in ENTRIES} == ENTRIES


@pytest.mark.parametrize(
    "place", [lambda path: None, lambda path: path / "in a file", lambda path: path.parent]
)
def test_without_a_usable_place_it_holds_nothing(path, place):
    with Cache(place(path)) as cache:
        cache.put("key", b"value")
        assert cache.get("key") is None
    assert path.exists()
