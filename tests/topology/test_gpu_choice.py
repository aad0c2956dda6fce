import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest

from tests.topology.cards import numpy_card
from workbench.topology import Embedding, Engine
from workbench.topology.gpu import dispatcher
from workbench.topology.gpu.race import Race

NOISE = np.random.default_rng(0).normal(size=100)
SIGNALS = [(NOISE[:length], Embedding(4, 1, 2)) for length in (100, 0, 60, 4, 6)]


@pytest.fixture
def card():
    """A working card that counts its calls, and can be made to fail."""
    card = numpy_card()
    return replace(card, measure_pairs=Mock(wraps=card.measure_pairs), release=Mock())


@pytest.fixture
def expected(engine):
    return engine.barcodes(SIGNALS)


def test_the_cpu_never_opens_a_card(expected):
    opener = Mock()
    engine = Engine("cpu", open_card=opener)
    assert (engine.barcodes(SIGNALS), engine.has_card, engine.description) == (
        expected,
        False,
        "CPU (as chosen)",
    )
    opener.assert_not_called()


def test_threads_share_one_card_that_is_opened_and_checked_once(card, expected):
    opener = Mock(return_value=card)
    engine = Engine("gpu", open_card=opener)
    opener.assert_not_called()
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(engine.barcodes, [SIGNALS] * 6)) == [expected] * 6
    assert (engine.has_card, engine.description) == (True, "GPU (stand-in)")
    assert (opener.call_count, card.measure_pairs.call_count) == (1, 1 + 6)


def test_without_cupy_or_a_driver_the_cpu_works_and_says_why(expected, monkeypatch):
    driverless = Mock(**{"cuda.runtime.getDeviceProperties.side_effect": RuntimeError("insufficient driver")})
    for cupy, reason in [(None, "GPU support is not installed"), (driverless, "no NVIDIA card")]:
        monkeypatch.setitem(sys.modules, "cupy", cupy)
        engine = Engine("gpu")
        assert engine.barcodes(SIGNALS) == expected
        assert engine.description.startswith(f"CPU ({reason}")


def test_a_card_that_is_wrong_in_the_last_bits_fails_its_check(card, expected):
    def measure_badly(rows, arguments):
        card.measure_pairs(rows, arguments)
        squares = arguments[4]
        squares *= 1 + 2.0**-50

    engine = Engine("gpu", open_card=lambda: replace(card, measure_pairs=measure_badly))
    assert engine.barcodes(SIGNALS) == expected
    assert engine.description == "CPU (the GPU's results differed from the CPU's)"


@pytest.mark.parametrize(
    ("failure", "reason"), [(MemoryError, "ran out of memory"), (RuntimeError, "failed: RuntimeError")]
)
def test_a_card_that_fails_later_costs_no_result_and_is_given_up(card, expected, failure, reason):
    engine = Engine("gpu", open_card=lambda: card)
    assert engine.has_card
    card.measure_pairs.side_effect = card.release.side_effect = failure
    assert [engine.barcodes(SIGNALS), engine.barcodes(SIGNALS)] == [expected] * 2
    assert (engine.has_card, engine.description) == (False, f"CPU (the GPU {reason})")
    assert (card.measure_pairs.call_count, card.release.call_count) == (2, 1)


@pytest.mark.parametrize(("card_s", "winner"), [(-0.5, "GPU (stand-in)"), (0.5, "CPU (the stand-in has not")])
def test_auto_keeps_to_the_faster_device(card, expected, monkeypatch, card_s, winner):
    # On this clock a batch takes a second, and `card_s` more if it launched the kernel.
    clock = Mock(side_effect=lambda: clock.call_count + card_s * card.measure_pairs.call_count)
    monkeypatch.setattr(dispatcher, "time", SimpleNamespace(perf_counter=clock))
    engine = Engine("auto", open_card=lambda: card)
    assert [engine.barcodes(SIGNALS) for _ in range(10)] == [expected] * 10
    assert engine.description.startswith(winner)
    assert card.measure_pairs.call_count == 1 + 3 + (4 if card_s < 0 else 0)


def test_the_race_is_run_for_each_size_and_forgives_a_slow_start():
    race = Race()
    for start_up_s in (100, 0, 0):
        for pairs in (1000, 1_000_000):
            race.record(pairs, pairs * 1e-8, on_card=False)
            race.record(pairs, start_up_s + 1e-3 + pairs * 1e-9, on_card=True)
    assert [race.prefers_card(pairs) for pairs in (1000, 1_000_000)] == [False, True]
