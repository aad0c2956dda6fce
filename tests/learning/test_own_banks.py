"""The banks that were designed here."""

import numpy as np
import pytest

from workbench.core.errors import PhonotopeError
from workbench.learning.networks.kernels import bank_kernels


def test_the_combined_bank_is_half_klein_and_half_orthogonal():
    combined = bank_kernels("combined", 16, seed=4)
    assert combined[:8] == pytest.approx(bank_kernels("kf", 16)[[0, 1, 2, 3, 8, 9, 10, 11]])
    assert combined[8:] == pytest.approx(bank_kernels("of", 8, seed=4))


@pytest.mark.parametrize("count", [8, 16, 64])
def test_the_multiscale_bank_is_levels_and_kernels_that_ignore_the_level(count):
    kernels = bank_kernels("multiscale", count)
    levels, others = np.split(kernels, [count // 8])
    assert levels.min() >= 0
    assert others.sum(axis=(1, 2)) == pytest.approx(0, abs=1e-12)
    assert others[:, 4, 4].min() > -1e-12  # No kernel seeks a valley.
    assert {np.ptp(np.nonzero(kernel.round(9))) + 1 for kernel in others} == {5, 9}
    assert len(np.unique(kernels.round(6), axis=0)) == count


@pytest.mark.parametrize("bank", ["combined", "multiscale"])
def test_they_need_a_multiple_of_eight(bank):
    with pytest.raises(PhonotopeError, match="multiple of 8"):
        bank_kernels(bank, 12)
