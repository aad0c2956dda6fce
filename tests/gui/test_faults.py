import sys
import threading

import pytest
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from workbench.core.errors import PhonotopeError
from workbench.core.log import log_file
from workbench.gui.shell.dialogs.fault import FaultDialog
from workbench.gui.shell.faults import MOST_DIALOGS, Faults
from workbench.workspace import installation
from workbench.workspace.jobs import State


@pytest.fixture
def watch(user, monkeypatch):
    """Called in the test, since pytest-qt sets its own hook after the fixtures."""

    def catch_all():
        for module, hook in ((sys, "excepthook"), (sys, "unraisablehook"), (threading, "excepthook")):
            monkeypatch.setattr(module, hook, getattr(module, hook))
        Faults(user.window, user.workspace).catch_all()

    return catch_all


def throw(error):
    raise error


def dialogs(user):
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return [each for each in user.window.findChildren(FaultDialog) if each.isVisible()]


WHERE = {
    "window": lambda user, fail: QTimer.singleShot(0, user.window, fail),
    "thread": lambda user, fail: threading.Thread(target=fail).start(),
    "background": lambda user, fail: user.workspace.disk.run(fail, print, lambda _: None),
    "job": lambda user, fail: user.workspace.jobs.start("Job", lambda *_: fail(), str),
    "end of a job": lambda user, fail: user.workspace.jobs.start("Job", lambda *_: 0, str, lambda _: fail()),
}


@pytest.mark.parametrize("where", WHERE)
def test_a_fault_keeps_the_edits_and_offers_a_report_without_them(user, watch, textgrid, where):
    watch()
    user.workspace.editor.select(user.tiers[0].items[1])
    user.timeline.setFocus()
    user.type("Zofia")
    WHERE[where](user, lambda: throw(KeyError(f"Zofia in {textgrid}")))
    dialog = user.find(FaultDialog)
    user.wait(lambda: not user.workspace.jobs.running)

    user.push(dialog, "Copy the report")
    report = QApplication.clipboard().text()
    assert "KeyError\n  tests/gui/test_faults.py:" in report
    assert report in log_file().read_text()
    assert not any(word in log_file().read_text() for word in ("Zofia", "sun", "ann/", "corpus"))
    user.push(dialog, "Save my edits")
    user.await_disk()
    assert "Zofia" in textgrid.read_text()


def test_a_storm_of_faults_brings_few_dialogs_and_one_at_a_time(user, watch):
    watch()
    kinds = [type(f"Fault{number}", (Exception,), {}) for number in range(20)]

    def strike(*some):
        for kind in some:
            sys.excepthook(kind, kind(), None)
        shown = dialogs(user)
        for dialog in shown:
            dialog.close()
        assert dialogs(user) == []
        return len(shown)

    assert strike(*kinds[:5] * 20) == 1
    assert strike(kinds[0]) == 0
    assert sum(map(strike, kinds[5:])) == MOST_DIALOGS - 1
    assert all(f"{kind.__name__}\n" in log_file().read_text() for kind in kinds)


def test_a_foreseen_error_is_only_a_warning(user, watch):
    watch()
    WHERE["window"](user, lambda: throw(PhonotopeError("The disk is full.")))
    user.wait(lambda: user.warning == "The disk is full.")
    assert dialogs(user) == []
    assert not log_file().exists()


def test_help_opens_the_log_folder(user, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toLocalFile()) or True)
    user.choose("Show the log folder")
    assert opened == [log_file().parent.as_posix()]
    assert log_file().parent.is_dir()


def check_with(user, monkeypatch, script):
    monkeypatch.setattr(installation, "own_command", lambda: [sys.executable, "-c", script])
    user.choose("Check my installation")
    return user.workspace.jobs.running[0]


@pytest.mark.parametrize(
    ("script", "state", "ending"),
    [
        ("print('ok  Workers\\nAll checks passed.')", State.DONE, "All checks passed."),
        ("print('ok  Workers', flush=True); exit('Error: No window.')", State.FAILED, "No window."),
        ("import os; os._exit(9)", State.FAILED, "The check stopped short, with status 9."),
    ],
)
def test_checking_the_installation_shows_what_was_found(user, monkeypatch, script, state, ending):
    job = check_with(user, monkeypatch, script)
    assert user.find(QPlainTextEdit).toPlainText().endswith(ending)
    assert (job.state, job.outcome) == (state, ending)


def test_checking_can_be_cancelled(user, monkeypatch):
    job = check_with(user, monkeypatch, "import time; print('ok', flush=True); time.sleep(900)")
    user.wait(lambda: job.progress.status.stage == "Checks passed: 1")
    user.workspace.jobs.cancel(job)
    after = user.workspace.jobs.start("Next", lambda *_: "", str)
    user.wait(lambda: after.state is State.DONE)
    assert job.state is State.CANCELLED
