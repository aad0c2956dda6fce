"""What the cache spares, and that it never changes a result."""

import shutil
from dataclasses import replace

import pytest
import soundfile

from tests.workflows.grids import change_phones
from tests.workflows.stand_ins import inline_compute, selection_of, table_of
from workbench.analyses.recipes.acoustic import MfccRecipe
from workbench.analyses.recipes.sets import FEATURE_SETS, feature_set
from workbench.core.annotation import Item
from workbench.core.errors import Cancelled
from workbench.core.progress import Progress
from workbench.workflows.features import measuring
from workbench.workflows.features.measuring import measure_tokens


@pytest.fixture
def corpus(example):
    return example / "cards"


@pytest.fixture
def first(corpus, compute):
    """The table of a first run, which has filled the cache."""
    table = table_of(corpus, compute)
    assert len(compute.workers.take_pieces()) == 5
    return table


def afresh(corpus, *arguments, **options):
    return table_of(corpus, inline_compute(use_cache=False), *arguments, **options)


def test_a_second_run_computes_nothing_even_in_a_copy(corpus, compute, first, tmp_path):
    assert table_of(corpus, compute) == first
    assert table_of(shutil.copytree(corpus, tmp_path / "copy"), compute) == first
    assert compute.workers.take_pieces() == []


def test_no_cache_neither_reads_nor_writes(corpus, home):
    compute = inline_compute(use_cache=False)
    assert table_of(corpus, compute) == table_of(corpus, compute)
    assert len(compute.workers.take_pieces()) == 10
    assert not list(home.rglob("*.sqlite"))


def test_a_moved_boundary_recomputes_one_token(corpus, compute, first):
    token = selection_of(corpus).tokens[3]
    moved = (token.start_s, token.end_s - 0.004)
    change_phones(
        token.recording.annotation, lambda item: Item(*moved, item.label) if item[:2] == token.span else item
    )
    table = table_of(corpus, compute)
    assert [piece.spans for piece in compute.workers.take_pieces()] == [[moved]]
    assert first != table == afresh(corpus)


def test_a_new_label_recomputes_nothing(corpus, compute, first):
    change_phones(corpus / "cards-1.TextGrid", lambda item: item._replace(label=item.label.replace("T", "D")))
    assert first != table_of(corpus, compute) == afresh(corpus)
    assert compute.workers.take_pieces() == []


def test_a_changed_sound_recomputes_one_recording(corpus, compute, first):
    sound = corpus / "cards-2.flac"
    samples, rate = soundfile.read(sound)
    soundfile.write(sound, samples[::-1], rate)
    table = table_of(corpus, compute)
    assert [piece.sound for piece in compute.workers.take_pieces()] == [sound]
    assert first != table == afresh(corpus)


def test_a_new_parameter_recomputes_one_recipe(corpus, compute, first):
    features = feature_set("auto", {"acoustic.context_ms": 30})
    table = table_of(corpus, compute, features)
    assert {piece.recipes for piece in compute.workers.take_pieces()} == {(MfccRecipe(context_ms=30),)}
    assert first != table == afresh(corpus, features)


def test_a_set_reuses_the_recipes_of_another(corpus, compute, first):
    assert table_of(corpus, compute, FEATURE_SETS["acoustic"]) == afresh(corpus, FEATURE_SETS["acoustic"])
    assert compute.workers.take_pieces() == []


def test_noise_is_seeded_and_remembered_apart(corpus, compute, first):
    assert first != table_of(corpus, compute, snr_db=10) == afresh(corpus, snr_db=10)
    assert table_of(corpus, compute) == first


def test_a_corrupt_cache_is_rebuilt(corpus, compute, first, home):
    [cache] = home.rglob("*.sqlite")
    cache.write_bytes(b"not a database" * 1000)
    assert table_of(corpus, compute) == first
    assert len(compute.workers.take_pieces()) == 5
    assert table_of(corpus, compute) == first
    assert compute.workers.take_pieces() == []


def test_a_cancelled_job_leaves_no_call_behind_and_resumes(corpus, compute):
    progress = Progress()
    batches = measure_tokens(selection_of(corpus).tokens, FEATURE_SETS["auto"].recipes, compute, progress)
    done = {next(batches).tokens[0].recording.sound for _ in range(2)}
    progress.cancel()
    with pytest.raises(Cancelled):
        next(batches)
    assert all(call.is_settled for call in compute.workers.calls)
    compute.workers.take_pieces()
    assert table_of(corpus, compute) == afresh(corpus)
    assert {piece.sound for piece in compute.workers.take_pieces()} == set(corpus.glob("*.flac")) - done


def test_batches_of_one_stretch_keep_each_others_rows(corpus, compute, monkeypatch):
    whole = afresh(corpus)
    monkeypatch.setattr(measuring, "_MAX_BATCH_TOKENS", 3)
    assert table_of(corpus, compute) == whole
    compute.workers.take_pieces()
    assert table_of(corpus, compute) == whole
    assert compute.workers.take_pieces() == []


def test_only_a_few_batches_are_held_at_once(corpus, compute):
    token = selection_of(corpus).tokens[0]
    tokens = [token._replace(recording=replace(token.recording, name=str(number))) for number in range(100)]
    next(measure_tokens(tokens, FEATURE_SETS["topcap"].recipes, compute, Progress()))
    assert len(compute.workers.calls) < 10
