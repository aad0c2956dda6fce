import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from tests.jobs import faults
from tests.jobs.faults import PATIENCE_S
from tests.jobs.loopback import Loopback
from tests.workflows.stand_ins import assert_only_lost, inline_compute, poison, selection_of, table_of
from workbench.analyses.recipes.sets import FEATURE_SETS
from workbench.core.errors import Cancelled, FileError, PhonotopeError
from workbench.core.progress import Progress
from workbench.jobs import cluster
from workbench.jobs.workers import WorkerLost
from workbench.workflows.classifiers.training import train
from workbench.workflows.compute import Compute

pytest.importorskip("distributed")
TOPCAP = FEATURE_SETS["topcap"]


@pytest.fixture(scope="module")
def lasting(tmp_path_factory):
    """For tests that kill nothing."""
    with Loopback(tmp_path_factory.mktemp("cluster")) as loopback:
        loopback.add_worker()
        yield loopback


@pytest.fixture
def compute(lasting):
    with Compute(scheduler=lasting.address, use_cache=False) as compute:
        yield compute


def call(compute, function, *arguments, timeout_s=PATIENCE_S):
    return compute.workers.submit(function, *arguments, timeout_s=timeout_s).result(Progress())


def test_features_and_models_are_those_of_this_machine(example, compute):
    local, selection = inline_compute(use_cache=False), selection_of(example)
    assert table_of(example, compute) == table_of(example, local)
    theirs, ours = (train(selection, TOPCAP, each, Progress()) for each in (compute, local))
    assert theirs.validation == ours.validation
    assert theirs.predictor.classifier.graph == ours.predictor.classifier.graph


@pytest.mark.parametrize(
    ("error", "kind", "message"),
    [
        (FileError(Path("a.wav"), "empty"), FileError, "a.wav: empty"),
        (MemoryError(), WorkerLost, "ran out of memory"),
        (TimeoutError("the drive"), WorkerLost, "TimeoutError: the drive"),
        (SystemExit(1), WorkerLost, "SystemExit"),
    ],
)
def test_errors_arrive_as_they_do_from_the_pool(compute, error, kind, message):
    with pytest.raises(kind, match=message):
        call(compute, faults.throw, error)


def test_a_hung_call_times_out_and_its_worker_goes_on(compute):
    worker = call(compute, os.getpid)
    with pytest.raises(WorkerLost, match="no answer"):
        call(compute, faults.hang, timeout_s=0.2)
    assert call(compute, os.getpid) == worker


def test_each_job_chooses_its_own_device(lasting):
    descriptions = []
    for device in ("cpu", "gpu"):
        with Compute(scheduler=lasting.address, device=device) as compute:
            descriptions.append(compute.describe_device(Progress()))
    assert descriptions[0] == "CPU (as chosen)" != descriptions[1]


def test_another_version_on_the_workers_is_refused(compute, monkeypatch):
    monkeypatch.setattr(cluster, "__version__", "0.0.1")
    with pytest.raises(PhonotopeError, match=r"but this is 0\.0\.1"):
        call(compute, int)


def test_a_worker_killed_midway_costs_nothing(example, tmp_path, monkeypatch):
    whole, progress = table_of(example, inline_compute(use_cache=False), TOPCAP), Progress()
    poison(
        monkeypatch, selection_of(example).tokens[200], partial(faults.once, tmp_path / "note", faults.hang)
    )
    with Loopback(tmp_path) as loopback:
        workers = {worker.pid: worker for worker in (loopback.add_worker(), loopback.add_worker())}
        with Compute(scheduler=loopback.address) as compute, ThreadPoolExecutor(1) as thread:
            job = thread.submit(table_of, example, compute, TOPCAP, progress)
            workers[faults.announced(tmp_path / "note").pid].kill()
            assert job.result() == whole
    assert progress.problems == []


def test_a_token_that_kills_workers_is_the_only_one_lost(example, tmp_path, monkeypatch):
    corpus, progress = example / "cards", Progress()
    whole, token = table_of(corpus, inline_compute(use_cache=False), TOPCAP), selection_of(corpus).tokens[1]
    poison(monkeypatch, token, faults.die)
    with Loopback(tmp_path, settings={"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}) as loopback:
        for _ in range(3):  # One dies of the batch and one of the token.
            loopback.add_worker()
        with Compute(scheduler=loopback.address) as compute:
            table = table_of(corpus, compute, TOPCAP, progress)
    assert_only_lost(token, "killed every worker", table, whole, progress)


def test_waiting_for_workers_can_be_cancelled_and_a_lost_scheduler_is_named(tmp_path):
    with Loopback(tmp_path) as loopback, Compute(scheduler=loopback.address) as compute:
        assert compute.waits_for_workers
        waiting, progress = compute.workers.submit(int, timeout_s=PATIENCE_S), Progress()
        progress.cancel()
        with pytest.raises(Cancelled):
            waiting.result(progress)
        loopback.scheduler.kill()
        with pytest.raises(PhonotopeError, match=f"Lost the scheduler at {loopback.address}"):
            waiting.result(Progress())


def test_an_address_without_a_scheduler_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_TIMEOUT_S", 0.3)
    with closing(socket.socket()) as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{unanswered.getsockname()[1]}"
        for address in (f"tcp://{place}", f"tls://{place}", f"nonsense://{place}", "127.0.0.1:port"):
            with pytest.raises(PhonotopeError, match=f"No scheduler answers at {address}"):
                Compute(scheduler=address)


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the test's certificate")
def test_the_command_reaches_a_cluster_over_tls(example, tmp_path):
    key, certificate, corpus = tmp_path / "key.pem", tmp_path / "certificate.pem", example / "cards"
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test"]
    subprocess.run([*request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    prefix = "DASK_DISTRIBUTED__COMM__"
    settings = {f"{prefix}REQUIRE_ENCRYPTION": "True", f"{prefix}TLS__CA_FILE": str(certificate)}
    for role in ("CLIENT", "SCHEDULER", "WORKER"):
        settings |= {f"{prefix}TLS__{role}__CERT": str(certificate), f"{prefix}TLS__{role}__KEY": str(key)}
    with Loopback(tmp_path, "tls", settings) as loopback:
        assert loopback.address.startswith("tls://")
        loopback.add_worker()
        command = [sys.executable, "-m", "workbench", "features", corpus, "--task=voicing", "--set=topcap"]
        options = ["-o", tmp_path / "out.csv", "--no-cache", "--scheduler", loopback.address]
        subprocess.run([*command, *options], env=os.environ | settings, check=True, timeout=2 * PATIENCE_S)
    assert (tmp_path / "out.csv").read_bytes() == table_of(corpus, inline_compute(), TOPCAP)
