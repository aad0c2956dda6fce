import numpy as np
import pytest

from workbench.acoustics.period import autocorrelation
from workbench.analyses.exploring.worker import Repetition
from workbench.workflows.exploring.sweeping import autocorrelation_chart, period_remark

PHASE = 2 * np.pi * 112 * np.arange(1600) / 16_000
CORRELATION = autocorrelation(np.sin(PHASE) + 0.8 * np.sin(2 * PHASE) + 0.5 * np.sin(5 * PHASE))


@pytest.mark.parametrize("cycles", [2, 3, 4])
def test_a_period_of_several_cycles_is_explained(cycles):
    repetition = Repetition(CORRELATION, round(cycles * 16_000 / 112), 16_000)
    assert autocorrelation_chart(repetition).title.endswith(f"({cycles} cycles)")
    assert f"{cycles} cycles of 112 Hz" in period_remark(repetition)


@pytest.mark.parametrize("period", [0, 143])
def test_one_cycle_or_none_needs_no_remark(period):
    assert not period_remark(Repetition(CORRELATION, period, 16_000))
