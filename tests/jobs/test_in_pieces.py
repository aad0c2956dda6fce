import pickle

import numpy as np
import pytest

from workbench.jobs.workers import InPieces


@pytest.mark.parametrize("shape", [(0, 3), (5, 3), (1, 900_000), (7001, 249)])
def test_an_array_in_pieces_arrives_whole(shape):
    array = np.random.default_rng(0).random(shape, np.float32)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(InPieces(array))), array, strict=True)
