import os
import threading

import psutil
import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(scope="session")
def application(qapp):
    from workbench.gui.shell.theme import dress

    dress(qapp)
    return qapp


@pytest.fixture
def start(application, qtbot):
    """Starts windows, and fails the test if a thread or a worker outlives them."""
    from tests.gui.user import User

    users, threads, children = [], set(threading.enumerate()), set(psutil.Process().children())

    def start_window(path=None):
        users.append(User(qtbot, path))
        return users[-1]

    yield start_window
    for user in users:
        user.leave()
    assert [
        thread
        for thread in set(threading.enumerate()) - threads
        if thread.name.startswith(("background", "pool"))
    ] == []
    assert [
        child for child in set(psutil.Process().children()) - children if "spawn_main" in str(child.cmdline())
    ] == []


@pytest.fixture
def textgrid(tmp_path):
    from tests.annotations import write_recording

    return write_recording(tmp_path / "corpus" / "ann" / "sun.wav")


@pytest.fixture
def user(start, textgrid):
    return start(textgrid.parents[1])
