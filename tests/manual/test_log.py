"""The report and the log say where a fault was, and nothing of the user's."""

import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from workbench.cli import app
from workbench.cli.windows import Windows
from workbench.core import log
from workbench.core.errors import FileError
from workbench.core.faults import describe_fault
from workbench.core.log import DEBUG_VARIABLE, log_fault, log_file, start_log
from workbench.core.progress import Progress
from workbench.jobs.pool import WorkerPool
from workbench.jobs.workers import WorkerLost

SECRET = "Zofia"


def fail_with(text):
    """Quotes the text in each way that an error can."""
    try:
        try:
            raise FileNotFoundError(2, text, text)
        except OSError:
            {}[text]
    except KeyError as cause:
        error = FileError(text, text)
        error.add_note(text)
        raise ExceptionGroup(text, [error]) from cause


def caught(function, *arguments):
    try:
        function(*arguments)
    except Exception as error:
        return error


@given(st.text())
@settings(max_examples=50, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_a_report_is_the_same_whatever_the_users_text(text):
    assert describe_fault(caught(fail_with, text)) == describe_fault(caught(fail_with, ""))


def test_a_report_names_the_errors_and_places_but_no_folder():
    report = log_fault(caught(fail_with, SECRET))
    assert "caused by KeyError\n" in report
    assert "caused by FileNotFoundError (ENOENT)\n  tests/manual/test_log.py:" in report
    assert report in log_file().read_text()
    assert os.path.dirname(__file__) not in report  # noqa: PTH120


def test_code_outside_the_installation_loses_its_folder():
    error = caught(exec, compile("1 / 0", os.path.abspath(f"/home/{SECRET}/plugin.py"), "exec"))  # noqa: PTH100
    assert describe_fault(error).startswith("ZeroDivisionError\n  plugin.py:1 in <module>\n")


def test_a_workers_places_arrive_without_its_message():
    pool = WorkerPool(1)
    try:
        with pytest.raises(WorkerLost, match=SECRET) as lost:
            pool.submit(float, SECRET, timeout_s=120).result(Progress())
    finally:
        pool.close()
    report = describe_fault(lost.value)
    assert "caused by ValueError\n" in report
    assert "caused by RemoteTraceback\n  pebble/" in report
    assert SECRET not in report


def test_errors_that_cause_each_other_are_described_once():
    first, second = ValueError(), TypeError()
    first.__cause__, second.__cause__ = second, first
    assert describe_fault(first) == "ValueError\ncaused by TypeError"


def test_a_fault_that_recurs_is_logged_once():
    for number in range(5):
        log_fault(caught(fail_with, str(number)))
    assert log_file().read_text().count("ExceptionGroup") == 1


def test_the_log_is_bounded_and_keeps_the_newest(monkeypatch):
    monkeypatch.setattr(log, "LARGEST_LOG_BYTES", 2000)
    for number in range(300):
        log_fault(type(f"Fault{number}", (Exception,), {})())
    assert sum(file.stat().st_size for file in log_file().parent.iterdir()) < 5000
    assert "Fault299" in log_file().read_text()


def test_a_log_that_cannot_be_written_adds_no_fault():
    log_file().parent.touch()
    assert "ValueError" in log_fault(ValueError())


@pytest.mark.skipif(sys.platform == "win32", reason="ctypes turns the crash into an exception there")
def test_a_native_crash_is_logged_at_the_next_start(tmp_path, monkeypatch):
    script = tmp_path / SECRET / "crash.py"
    script.parent.mkdir()
    script.write_text(
        "import ctypes, resource\nfrom workbench.core.log import start_log\n"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\nstart_log()\nctypes.string_at(0)"
    )
    assert subprocess.run([sys.executable, script], check=False).returncode < 0
    monkeypatch.setattr(log, "catch_crashes", lambda: None)  # pytest has its own use for the handler.
    start_log()
    start_log()
    logged = "".join(file.read_text() for file in log_file().parent.iterdir())
    assert logged.count("Crash: Segmentation fault\n  ctypes/__init__.py:") == 1
    assert "crash.py:5 in <module>" in logged
    assert SECRET not in logged


def test_a_command_names_the_log_and_prints_no_traceback(monkeypatch, capfd):
    monkeypatch.setattr(app, "application", lambda *_, **__: fail_with(SECRET))
    monkeypatch.setattr(app.signal, "signal", lambda *_: None)
    monkeypatch.delenv(DEBUG_VARIABLE, raising=False)
    with pytest.raises(SystemExit, match="1"):
        app.run(Windows(print, str))
    message = capfd.readouterr().err
    assert len(message.splitlines()) == 2
    assert str(log_file()) in message
    assert "in fail_with" in log_file().read_text()
    assert SECRET not in message + log_file().read_text()

    monkeypatch.setenv(DEBUG_VARIABLE, "1")
    with pytest.raises(ExceptionGroup, match=SECRET):
        app.run(Windows(print, str))
