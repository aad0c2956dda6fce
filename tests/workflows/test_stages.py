"""Jobs number their stages, and end on the last number."""

from dataclasses import replace

import pytest

from tests.workflows.stand_ins import selection_of, use_quick_learner
from workbench.analyses.recipes.sets import FEATURE_SETS
from workbench.core.progress import Progress
from workbench.workflows.classifiers.training import train
from workbench.workflows.measures.export import Destination, export_measures
from workbench.workflows.measures.table import MeasureSettings
from workbench.workflows.tokens.choosing import choose_tokens


class Watched(Progress):
    def __init__(self):
        super().__init__()
        self.steps = []

    def begin(self, *arguments):
        super().begin(*arguments)
        self.steps.append((self.status.step, self.status.steps))


def counting_to(last):
    return [(step, last) for step in range(1, last + 1)]


def test_a_part_of_a_job_keeps_the_count_of_the_whole():
    progress = Watched()
    progress.begin("Reading", 0)
    progress.expect(3)
    progress.begin("Measuring", 0)
    progress.expect(1)
    progress.begin("Downloading", 1377, "MB")
    assert (progress.status.title, progress.status.amount) == ("Step 2 of 3. Downloading", "0 of 1,377 MB")
    for stage in ("Training", "Saving"):
        progress.begin(stage, 0)
    assert progress.steps == [(0, 0), *counting_to(3), (0, 0)]


@pytest.mark.parametrize(("noise", "stages"), [(True, 5), (False, 2)])
def test_training_counts_its_stages(example, compute, monkeypatch, noise, stages):
    use_quick_learner(monkeypatch)
    progress = Watched()
    train(selection_of(example / "cards"), FEATURE_SETS["acoustic"], compute, progress, noise=noise)
    assert progress.steps == counting_to(stages)


@pytest.mark.parametrize("are_hits", [False, True])
def test_measuring_counts_its_stages(example, compute, tmp_path, are_hits):
    chosen, progress = choose_tokens(example / "cards", None, None, Progress()), Watched()
    chosen = replace(chosen, segments=None) if are_hits else chosen
    destination = Destination(tmp_path / "table.csv", tmp_path / "tiers")
    export_measures(chosen, MeasureSettings(("vot",)), destination, compute, progress)
    assert [each for each in progress.steps if each[0]] == counting_to(3)
