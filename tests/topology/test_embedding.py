import numpy as np
import pytest

from workbench.core.errors import PhonotopeError
from workbench.topology import Embedding, delay_embed


def test_points_are_delayed_samples():
    assert delay_embed(np.arange(11), Embedding(3, 2, 3)).tolist() == [[0, 2, 4], [3, 5, 7], [6, 8, 10]]


@pytest.mark.parametrize("embedding", [Embedding(1, 1, 1), Embedding(4, 3, 2), Embedding(2, 5, 7)])
def test_the_count_of_points_is_the_size_of_the_cloud(embedding):
    for length in range(30):
        cloud = delay_embed(np.zeros(length), embedding)
        assert cloud.shape == (embedding.point_count(length), embedding.dimension)
        assert (len(cloud) > 0) == (length >= embedding.span)


@pytest.mark.parametrize("name", ["dimension", "delay", "skip"])
@pytest.mark.parametrize("value", [0, -1, 2.5, "3"])
def test_a_parameter_that_is_not_a_positive_whole_number_is_named(name, value):
    with pytest.raises(PhonotopeError, match=f"The {name} must be"):
        Embedding(**{"dimension": 2, "delay": 1, "skip": 1, name: value})


def test_small_numpy_integers_do_not_overflow():
    assert Embedding(np.uint8(100), np.uint8(100), np.uint8(1)).span == 9901


def test_several_channels_are_refused():
    with pytest.raises(PhonotopeError, match="one dimension"):
        delay_embed(np.zeros((100, 2)), Embedding(2, 1, 1))
