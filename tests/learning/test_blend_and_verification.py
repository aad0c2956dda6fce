"""The learners of the set `attention`."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.learning.classifier import Classifier
from workbench.learning.fitting import fit
from workbench.learning.learners import BLEND
from workbench.learning.verification import ErrorRates, draw_pairs, score_pairs


@pytest.mark.parametrize(("class_count", "speakers"), [(2, 6), (4, 6), (3, 1)])
def test_a_small_telling_block_is_not_drowned_by_a_large_one(class_count, speakers):
    random = np.random.default_rng(0)
    classes, features = np.arange(240) % class_count, random.normal(3, 1, (240, 2004)).astype(np.float32)
    features[np.arange(240), classes] += 4
    known = features[:120], classes[:120], np.arange(120) * speakers // 120

    def accuracy(sizes):
        classifier = Classifier(fit(BLEND, *known, None, sizes).graph)
        return np.mean(classifier.predict(features[120:]) == classes[120:])

    assert accuracy([4, 2000]) > 0.95 > accuracy([2004])


@pytest.mark.parametrize(
    ("same", "different", "expected"),
    [([3, 4], [1, 2], 0), ([1, 2], [3, 4], 1), ([1, 1], [1, 1], 0.5), ([2, 4, 5, 6], [0, 1, 1, 3], 0.25)],
)
def test_the_equal_error_rate(same, different, expected):
    scores = np.array(same + different, float)
    assert ErrorRates.of(scores, np.arange(len(scores)) < len(same)).equal == pytest.approx(expected)


@given(st.integers(2, 6), st.integers(2, 5), st.integers(1, 3))
def test_pairs_are_distinct_of_the_given_rows_and_never_of_one_recording(people, each, tokens):
    recordings = np.arange((people + 1) * each).repeat(tokens)
    speakers = recordings // each
    pairs = draw_pairs(np.flatnonzero(speakers > 0), speakers, recordings, 50)
    assert len(np.unique(pairs, axis=0)) == len(pairs) <= 100
    assert speakers[pairs].all()
    assert np.not_equal(*recordings[pairs].T).all()
    assert set(np.equal(*speakers[pairs].T)) == {False, True}


def test_what_varies_within_known_speakers_is_overlooked_in_new_ones():
    random = np.random.default_rng(0)
    speakers = np.arange(300) // 15
    moods = 3 * random.normal(size=(300, 4)) @ random.normal(size=(4, 60))
    features = (random.normal(size=(20, 60))[speakers] + moods + random.normal(0, 0.5, (300, 60))).astype("f")
    pairs = draw_pairs(np.flatnonzero(speakers >= 12), speakers, np.arange(300), 300)
    is_same = np.equal(*speakers[pairs].T)
    plain = -np.linalg.norm(features[pairs[:, 0]] - features[pairs[:, 1]], axis=1)
    learned = score_pairs(features, np.flatnonzero(speakers < 12), speakers, pairs)
    assert ErrorRates.of(learned, is_same).equal < 0.1 < 0.3 < ErrorRates.of(plain, is_same).equal


def test_features_that_never_vary_verify_at_chance():
    pairs = np.array([[4, 5], [4, 6]])
    assert score_pairs(np.ones((8, 3), "f"), np.arange(4), np.arange(8) // 2, pairs).tolist() == [0, 0]
