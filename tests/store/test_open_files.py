"""Windows neither replaces nor deletes a file that is open."""

import os
import threading
from pathlib import Path

import pytest

from workbench.core.errors import FileError
from workbench.store import safe_write
from workbench.store.journal import Journal
from workbench.store.safe_write import check_writable, write_safely


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setattr(safe_write, "_PAUSES_S", (0, 0, 0))
    (path := tmp_path / "vowels.csv").write_bytes(b"old")
    return path


def refuse(monkeypatch, method, times):
    real, refusals = getattr(Path, method), iter(range(times))

    def refusing(*arguments, **options):
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        return real(*arguments, **options)

    monkeypatch.setattr(Path, method, refusing)


def test_a_write_outwaits_a_reader(table, monkeypatch):
    refuse(monkeypatch, "replace", 2)
    write_safely(table, b"new")
    assert table.read_bytes() == b"new"


def test_a_file_that_stays_open_is_kept_and_the_user_is_told_to_close_it(table, monkeypatch):
    refuse(monkeypatch, "replace", 3)
    with pytest.raises(FileError, match="close it"):
        write_safely(table, b"new")
    assert [each.read_bytes() for each in table.parent.iterdir() if each.is_file()] == [b"old"]


def test_a_table_that_excel_holds_is_refused_before_the_job(table, monkeypatch):
    refuse(monkeypatch, "open", 3)
    with pytest.raises(FileError, match="close it"):
        check_writable(table)


def test_a_journal_is_deleted_only_once_its_sync_has_closed_it(tmp_path, monkeypatch):
    journal, may_end = Journal({}, b"", tmp_path / "a.journal"), threading.Event()
    monkeypatch.setattr(os, "fsync", lambda _: may_end.wait())
    journal.append("edit")
    (discarding := threading.Thread(target=journal.discard)).start()
    discarding.join(0.05)
    was_kept = journal.path.exists()
    may_end.set()
    discarding.join()
    assert (was_kept, journal.path.exists()) == (True, False)
