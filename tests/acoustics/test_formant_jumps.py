import numpy as np

from workbench.acoustics.formant_jumps import jumps


def test_only_a_leap_that_comes_back_is_a_jump():
    slips = [[987, 2515, 916], [1293, 709, 2087]]
    movements = [[700, 1200, 2200], [800, 1900, 1950], [1500, 1700, 1400], [np.nan, 2500, 900]]
    assert np.argwhere(jumps(np.array(slips + movements))).tolist() == [[0, 1], [1, 1]]


def test_one_point_has_nothing_to_jump_from():
    assert jumps(np.array([[500.0], [1500.0]])).tolist() == [[False], [False]]
