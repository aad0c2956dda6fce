"""The comparison of first layers. Naive Bayes stands in for the networks, so PyTorch is not needed."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.core.errors import Cancelled, PhonotopeError
from workbench.core.progress import Progress
from workbench.learning.fitting import fit
from workbench.phonology.tasks import Task
from workbench.workflows.banks import presenting, running
from workbench.workflows.banks.material import Material, Sample
from workbench.workflows.banks.plan import Effort, Plan
from workbench.workflows.banks.running import compare_banks
from workbench.workflows.banks.standings import Cell, Condition, Standings


@pytest.fixture
def trained(monkeypatch):
    """The layer, seed and number of tokens of each network that was trained."""
    runs = []

    def fit_ordinary(rows, classes, speakers, _=None):
        return fit("bayes", rows, classes, np.zeros_like(speakers)).graph

    def fit_network(design, _, rows, classes, speakers):
        runs.append((design.first_layer, design.seed, len(rows)))
        return fit_ordinary(rows, classes, speakers)

    monkeypatch.setattr(running, "require_deep", lambda _: None)
    monkeypatch.setattr(running, "fit_network", fit_network)
    monkeypatch.setattr(running, "fit_ordinary", fit_ordinary)
    return runs


@pytest.fixture
def plan(example, tmp_path):
    test = shutil.move(example / "austen", tmp_path / "austen")
    return Plan(example, test, task=Task("voicing"), names=("kf",), effort=Effort(seeds=2))


def test_a_stopped_comparison_goes_on_and_every_layer_gets_the_same_tokens(plan, trained, compute):
    progress = Progress()
    with pytest.raises(Cancelled):
        compare_banks(plan, compute, progress, lambda standings: standings.hits and progress.cancel())
    trained.clear()
    standings = compare_banks(plan, compute, Progress())
    tokens = standings.learned_tokens
    lesser = [(name, seed, tokens // part) for part in (10, 2) for name in ("nol", "kf") for seed in (0, 1)]
    assert trained == [("kf", 0, tokens), ("kf", 1, tokens), *lesser]
    assert [each.title for each in standings.conditions] == [
        *("Clean", "20 dB", "0 dB", "50% of data", "10% of data")
    ]
    assert {standings.gain(Cell("kf", each)).mean for each in standings.conditions} == {0}
    clean, _, noisiest, *_ = (standings.accuracy(Cell("nol", each)).mean for each in standings.conditions)
    assert clean > noisiest

    trained.clear()
    assert presenting.records(compare_banks(plan, compute, Progress())) == presenting.records(standings)
    assert trained == []


def test_speakers_are_held_out_whole(example, compute):
    material = Material(Plan(example, names=()), compute, Progress())
    speakers = [len(set(each.speakers)) for each in (material.lesson, material.exams[0].sample)]
    assert sum(speakers) == sum(each.is_dir() for each in example.iterdir())
    assert {"s", "ð", "ŋ"} <= set(material.classes)
    assert not {"ə", "i", "S"} & set(material.classes)


def test_recordings_stand_in_for_unknown_speakers_with_a_warning(example, compute):
    [remark] = Material(Plan(example / "cards", names=()), compute, Progress()).remarks
    assert "recordings were held out" in remark


def test_noisy_copies_are_learned_only_on_request(plan, compute):
    clean = Material(plan, compute, Progress())
    noisy = Material(replace(plan, effort=Effort(learn_noise=True)), compute, Progress())
    assert len(noisy.lesson.classes) == round(1.3 * len(clean.lesson.classes))
    assert noisy.exams[0].sample.digests == clean.exams[0].sample.digests


def test_coverage_counts_unshared_phones_and_lost_recordings(plan, compute):
    other = plan.test
    plan = replace(plan, corpus=plan.corpus / "cards", test=plan.corpus / "harvard-high", task=None)
    progress = Progress()
    whole = Material(replace(plan, others=(other,)), compute, progress).exams[-1]
    assert whole.title == "austen"
    assert 0.3 < whole.coverage < 1
    (other / "austen-1.flac").write_bytes(b"not sound")
    assert 0 < Material(replace(plan, others=(other,)), compute, progress).exams[-1].coverage < whole.coverage
    assert [problem.path.name for problem in progress.problems] == ["austen-1.flac"]


def test_what_cannot_be_compared_is_refused(example, compute):
    with pytest.raises(PhonotopeError, match="no first layer 'klein'"):
        Plan(example, names=("klein",))
    with pytest.raises(PhonotopeError, match="can test nothing"):
        Plan(example, others=(example / "cards" / "..",))
    with pytest.raises(PhonotopeError, match="one speaker"):
        Material(Plan(example / "cards" / "cards-1.flac"), compute, Progress())


@given(st.lists(st.integers(0, 9), min_size=10, max_size=200), st.integers(0, 99))
def test_less_data_is_a_part_of_more_and_cuts_one_speaker_at_most(speakers, seed):
    sample = Sample({}, np.zeros(len(speakers), int), np.array(speakers))
    tenth, half, whole = (set(sample.share(share, seed)) for share in (10, 50, 100))
    assert tenth < half < whole == set(range(len(speakers)))
    assert len(half) == len(speakers) // 2
    assert len({speakers[row] for row in half} & {speakers[row] for row in whole - half}) <= 1


def test_words_table_and_chart_agree_while_cells_are_still_empty(example):
    clean, half = (Condition(title, share, np.full(5, 100), 2, 1) for title, share in (("A", 100), ("B", 50)))
    means = {("nol", clean): 80, ("nol", half): 70, ("kf", half): 80, ("cf", half): 60}
    hits = {Cell(*cell): np.array([range(mean - 2, mean + 3)]) for cell, mean in means.items()}
    standings = Standings(Plan(example, names=("kf", "cf")), (clean, half), 900, 9, ("a", "b"), (), hits)
    assert presenting.verdict(standings, clean) == ""
    assert presenting.verdict(standings, half) == (
        "B: the best fixed layer is Klein filters (KF). Against learned filters: +10.0 ± 0.0 points, clearly"
        " better. Against those given all the data: +0.0 ± 0.0 points, within chance."
    )
    assert presenting.table(standings)[3] == ["Klein filters (KF)", "", "80.0 ± 2.0"]
    assert presenting.chart(standings, half, as_gains=True).marks[-1].x == pytest.approx([-10, 10])


@pytest.mark.parametrize("tokens", [[31, 32], [500] * 4, [30] * 6])
def test_few_speakers_or_tokens_get_no_interval_and_no_winner(example, tokens):
    clean = Condition("Clean", 100, np.array(tokens), 2, 1)
    hits = {Cell(name, clean): np.full((1, len(tokens)), right) for name, right in (("nol", 3), ("kf", 5))}
    standings = Standings(Plan(example, names=("kf",)), (clean,), 900, 9, ("a", "b"), (), hits)
    words = presenting.verdict(standings, clean)
    assert "cannot rank the layers" in words
    assert "best" not in words
    assert "±" not in f"{presenting.table(standings)}{presenting.method(standings)}"
