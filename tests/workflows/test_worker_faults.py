"""Corpus jobs on real worker processes."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.jobs import faults
from tests.workflows.stand_ins import assert_only_lost, inline_compute, poison, selection_of, table_of
from workbench.analyses.recipes.sets import FEATURE_SETS
from workbench.core.errors import Cancelled, PhonotopeError
from workbench.core.progress import Progress
from workbench.workflows.compute import Compute
from workbench.workflows.features import measuring

TOPCAP = FEATURE_SETS["topcap"]


@pytest.fixture
def corpus(example):
    return example / "cards"


def test_one_worker_and_two_give_the_same_bytes(example):
    with Compute(jobs=1, use_cache=False) as one, Compute(jobs=2, use_cache=False) as two:
        for name in ("auto", "topcap"):
            assert table_of(example, one, FEATURE_SETS[name]) == table_of(example, two, FEATURE_SETS[name])


@pytest.mark.parametrize(
    ("fault", "cause"),
    [(faults.die, "was killed"), (faults.exhaust_memory, "ran out of memory"), (faults.hang, "no answer")],
)
def test_a_fault_costs_one_token_which_is_named_and_tried_again_next_time(corpus, monkeypatch, fault, cause):
    whole = table_of(corpus, inline_compute(use_cache=False), TOPCAP)
    token, progress, again = selection_of(corpus).tokens[-1], Progress(), inline_compute()
    with Compute(jobs=1) as compute, monkeypatch.context() as patch:
        poison(patch, token, fault)
        if fault is faults.hang:
            patch.setattr(compute.workers, "submit", partial(_impatient, compute.workers.submit, token))
        table = table_of(corpus, compute, TOPCAP, progress)
    assert_only_lost(token, cause, table, whole, progress)
    assert table_of(corpus, again, TOPCAP) == whole
    assert [piece.spans for piece in again.workers.take_pieces()] == [[token.span]]


def _impatient(submit, token, function, piece, timeout_s):
    """Shortens the wait for the hung calls alone, so that a slow machine loses no others."""
    hangs = piece.sound == token.recording.sound and token.span in piece.spans
    return submit(function, piece, timeout_s=0.3 if hangs else timeout_s)


def test_cancelling_ends_a_busy_worker_and_writes_nothing(corpus, monkeypatch, tmp_path):
    note, progress = tmp_path / "note", Progress()
    poison(monkeypatch, selection_of(corpus).tokens[0], partial(faults.announce_then, note, faults.hang))
    with Compute(jobs=1) as compute, ThreadPoolExecutor(1) as thread:
        job = thread.submit(table_of, corpus, compute, TOPCAP, progress)
        worker = faults.announced(note)
        progress.cancel()
        with pytest.raises(Cancelled):
            job.result()
        faults.wait_until(lambda: faults.is_gone(worker))
    assert not [file for file in corpus.parent.iterdir() if file.suffix in (".csv", ".tmp")]


def test_a_job_in_which_everything_fails_stops_early(corpus, compute, monkeypatch):
    monkeypatch.setattr(measuring, "measure_piece", lambda piece: faults.throw(ImportError("no numba")))
    with pytest.raises(PhonotopeError, match=r"Stopped after 10 tokens in a row.*no numba"):
        table_of(corpus, compute)


def test_a_sound_that_changes_during_the_job_is_not_remembered(corpus, compute, monkeypatch):
    tokens, progress = selection_of(corpus).tokens, Progress()
    last = tokens[-1].recording.sound
    poison(monkeypatch, tokens[0], lambda: last.write_bytes(tokens[0].recording.sound.read_bytes()))
    table_of(corpus, compute, TOPCAP, progress)
    [problem] = progress.problems
    assert problem.path == last
    assert "changed during the job" in problem.cause
