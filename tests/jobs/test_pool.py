import os
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from tests.jobs import faults
from tests.jobs.faults import PATIENCE_S, announce_then, announced, is_gone, wait_until
from workbench.core.errors import Cancelled, FileError
from workbench.core.progress import Progress
from workbench.jobs.pool import WorkerPool
from workbench.jobs.workers import WorkerLost

HANGS = [faults.hang, faults.hang_with_the_gil, faults.freeze]


@pytest.fixture
def pool():
    with closing(WorkerPool(1)) as pool:
        yield pool


def worker_of(pool):
    return psutil.Process(pool.call(os.getpid, timeout_s=PATIENCE_S))


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (faults.die, "crashed, was killed or ran out of memory"),
        (partial(os._exit, 1), "crashed"),
        (partial(sys.exit, 3), "SystemExit"),
        (faults.exhaust_memory, "ran out of memory"),
        (partial(faults.throw, ValueError("odd")), "ValueError: odd"),
        (threading.Lock, "pickle"),
    ],
)
def test_a_fault_costs_only_its_own_call(pool, fault, cause):
    failing = pool.submit(fault, timeout_s=PATIENCE_S)
    waiting = pool.submit(abs, -2, timeout_s=PATIENCE_S)
    with pytest.raises(WorkerLost, match=cause):
        failing.result(Progress())
    assert waiting.result(Progress()) == 2


@pytest.mark.parametrize("hang", HANGS)
def test_a_hung_worker_is_replaced(pool, hang):
    hung = worker_of(pool)
    with pytest.raises(WorkerLost, match="no answer"):
        pool.call(hang, timeout_s=0.2)
    assert is_gone(hung)
    assert worker_of(pool) != hung


def test_a_message_for_the_user_arrives_whole_and_spares_the_worker(pool):
    before = worker_of(pool)
    with pytest.raises(FileError, match=r"a\.wav: empty"):
        pool.call(faults.throw, FileError(Path("a.wav"), "empty"), timeout_s=PATIENCE_S)
    assert worker_of(pool) == before


def test_a_worker_killed_while_idle_costs_no_call(pool):
    for pause_s in (0, 0.005, 0.1):  # Before and after the pool has noticed.
        worker_of(pool).kill()
        time.sleep(pause_s)
        assert pool.call(abs, -2, timeout_s=PATIENCE_S) == 2


@pytest.mark.parametrize("delay_s", [0.002, 0.02, 0.08])
def test_a_worker_killed_while_data_travel_leaves_a_working_pool(pool, delay_s):
    killer = threading.Timer(delay_s, worker_of(pool).kill)
    killer.start()
    with suppress(WorkerLost):
        pool.call(bytes, bytes(40_000_000), timeout_s=PATIENCE_S)
    killer.join()
    assert pool.call(abs, -2, timeout_s=PATIENCE_S) == 2


def test_one_workers_death_leaves_the_other_running(tmp_path):
    with closing(WorkerPool(2)) as pool:
        pool.submit(announce_then, tmp_path / "busy", faults.hang, timeout_s=PATIENCE_S)
        busy = announced(tmp_path / "busy")
        with pytest.raises(WorkerLost):
            pool.call(faults.die, timeout_s=PATIENCE_S)
        assert not is_gone(busy)


@pytest.mark.parametrize("hang", HANGS)
def test_cancelling_stops_the_running_call_and_drops_the_waiting_one(pool, tmp_path, hang):
    running = pool.submit(announce_then, tmp_path / "first", hang, timeout_s=10 * PATIENCE_S)
    waiting = pool.submit(announce_then, tmp_path / "second", int, timeout_s=PATIENCE_S)
    worker = announced(tmp_path / "first")
    for call in (waiting, running):
        call.cancel()
        with pytest.raises(Cancelled):
            call.result(Progress())
    assert is_gone(worker)
    assert pool.call(abs, -2, timeout_s=PATIENCE_S) == 2
    assert not (tmp_path / "second").exists()


def test_closing_stops_a_busy_worker(pool, tmp_path):
    pool.submit(announce_then, tmp_path / "note", faults.hang_with_the_gil, timeout_s=10 * PATIENCE_S)
    worker = announced(tmp_path / "note")
    pool.close()
    assert is_gone(worker)
    with pytest.raises(Cancelled):
        pool.submit(int, timeout_s=1)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can end a worker that runs no Python")
@pytest.mark.parametrize("hang", HANGS)
def test_no_process_outlives_a_killed_program(tmp_path, hang):
    script = f"""
from pathlib import Path
from tests.jobs import faults
from workbench.jobs.pool import WorkerPool
note = Path({str(tmp_path / "note")!r})
WorkerPool(1).call(faults.announce_then, note, faults.{hang.__name__}, timeout_s=600)
"""
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", script], cwd=root, stderr=subprocess.DEVNULL) as program:
        worker = announced(tmp_path / "note")
        wait_until(lambda: worker.status() != psutil.STATUS_RUNNING)
        children = psutil.Process(program.pid).children(recursive=True)
        program.kill()
    try:
        assert worker in children
        wait_until(lambda: all(map(is_gone, children)))
    finally:
        with suppress(psutil.NoSuchProcess):
            worker.kill()


def test_workers_use_one_thread_and_give_way_when_asked():
    with closing(WorkerPool(1, in_background=True)) as pool:
        assert pool.call(os.getenv, "OMP_NUM_THREADS", timeout_s=PATIENCE_S) == "1"
        assert worker_of(pool).nice() >= 10
