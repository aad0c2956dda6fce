"""Training one network on arrays."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.learning.classifier import Classifier
from workbench.learning.networks.design import Layout, NetworkDesign
from workbench.learning.networks.lessons import Lesson, best_epoch, is_finished
from workbench.learning.networks.record import Epoch, NetworkRecord

torch = pytest.importorskip("torch")
training = pytest.importorskip("workbench.learning.networks.deep.trainee")

LAYOUT = Layout(8, 8)
SMALL = NetworkDesign(filters=4, second_filters=9, epochs=2)


def stripes(count=120, seed=0):
    """The classes 2 and 5 have a stripe along time and along frequency, and one further number."""
    random = np.random.default_rng(seed)
    classes, pictures = random.choice([2, 5], count), random.normal(0, 0.3, (count, *LAYOUT))
    pictures[classes == 2, 3] += 2
    pictures[classes == 5, :, 3] += 2
    rows = np.column_stack([pictures.reshape(count, -1), random.random(count)]).astype(np.float32)
    return Lesson(LAYOUT, rows, classes, np.arange(count) % 6)


def trained(design, lesson=None):
    return Classifier(training.train_network(design, *(lesson or stripes())))


@pytest.mark.parametrize("architecture", NetworkDesign.declared()["architecture"].options)
def test_every_architecture_learns_and_runs_as_a_graph(architecture):
    lesson = stripes()._replace(layout=Layout(0, 0) if architecture == "mapper" else LAYOUT)
    classifier, unheard = trained(replace(SMALL, architecture=architecture), lesson), stripes(50, seed=1)
    assert (classifier.predict(unheard.rows) == unheard.classes).mean() > 0.9
    together, alone = classifier.probabilities(unheard.rows, 6), classifier.probabilities(unheard.rows[:1], 6)
    assert alone == pytest.approx(together[:1], abs=1e-5)


def test_fixed_kernels_stay_and_masked_weights_are_zero_throughout():
    design = replace(SMALL, first_layer="kf", second_layer="kol", second_filters=36)
    first, second = NetworkRecord.of(trained(design)).snapshots
    assert np.allclose(first[:, :, 0], design.fixed_kernels())
    assert (second.any(axis=(3, 4)) == design.second_mask()).all()
    assert not np.array_equal(second[0], second[-1])


def test_putting_a_network_away_changes_nothing_and_the_seed_changes_much():
    design = replace(SMALL, second_filters=32, epochs=3)
    checkpoint = b""
    for _ in range(design.epochs):
        trainee = training.Trainee(design, stripes(), checkpoint)
        trainee.train_epoch()
        checkpoint = trainee.checkpoint()
    assert trainee.graph() == trained(design).graph
    assert NetworkRecord.of(trained(replace(design, seed=1))).epochs != tuple(trainee.epochs)


def test_it_stops_when_held_out_speakers_get_worse_and_keeps_the_best():
    lesson = stripes()
    _, held_out = lesson.split(seed=0)
    lesson.classes[held_out] = 7 - lesson.classes[held_out]
    classifier = trained(replace(SMALL, epochs=30, patience=2), lesson)
    record = NetworkRecord.of(classifier)
    assert len(record.epochs) == record.kept + 2 < 30
    chances = classifier.probabilities(lesson.rows[held_out], 6)[
        range(len(held_out)), lesson.classes[held_out]
    ]
    assert -np.log(chances).mean() == pytest.approx(record.epochs[record.kept - 1].held_out_loss, rel=1e-3)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 8)), min_size=2), st.integers(0, 99))
def test_whole_speakers_are_held_out_and_no_class_goes_with_them(tokens, seed):
    classes, speakers = np.array(tokens).T
    learned, held_out = Lesson(LAYOUT, np.empty((len(tokens), 1)), classes, speakers).split(seed)
    assert sorted([*learned, *held_out]) == list(range(len(tokens)))
    assert not set(speakers[learned]) & set(speakers[held_out])
    assert set(classes[learned]) == set(classes)


def test_without_held_out_speakers_every_epoch_runs_and_the_last_is_kept():
    epochs = [Epoch(1, 0.5, None, None)] * 5
    assert best_epoch(epochs) == 5
    assert not is_finished(epochs, NetworkDesign(epochs=6, patience=1))
