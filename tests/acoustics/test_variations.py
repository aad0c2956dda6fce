import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.acoustics.vowels import FORMANTS_HZ, RATE_HZ, random_vowels, vowel
from workbench.acoustics.generator import AUDIBLE_RATE_HZ, Tone
from workbench.acoustics.variations import estimate_variations
from workbench.core.errors import PhonotopeError
from workbench.topology import Embedding, Engine, delay_embed
from workbench.topology.betti import homology

# Main birth, main lifetime and second lifetime, for c = 3, 2 and 1.
REFERENCE = {
    "frequency": [(0.1185, 1.8182, 0.0741), (0.1564, 1.5924, 0.1759), (0.1838, 1.4525, 0.2581)],
    "amplitude": [(0.1036, 1.5664, 0.0197), (0.1712, 1.0405, 0.0287), (0.2527, 0.4895, 0.0239)],
    "average_line": [(0.1264, 1.8687, 0.0486), (0.1291, 1.7516, 0.1434), (0.1305, 1.6358, 0.2568)],
}


def loops(tone):
    """Births and lifetimes, longest first."""
    [barcode] = Engine("cpu").barcodes([(tone.samples(), Embedding(*tone.embedding))])
    return sorted(((birth, death - birth) for birth, death in barcode.h1), key=lambda bar: -bar[1])


def test_the_plain_cosine_has_the_one_reference_bar():
    assert loops(Tone()) == [pytest.approx((0.0835, 2.0351), abs=5e-5)]


@pytest.mark.parametrize("c", [3, 2, 1])
@pytest.mark.parametrize("variation", REFERENCE)
def test_the_generator_reproduces_the_reference_table(variation, c):
    main, second, *_ = loops(Tone(**{variation: 100 - 25 * c}))
    assert (*main, second[1]) == pytest.approx(REFERENCE[variation][3 - c], abs=5e-5)


@pytest.mark.parametrize(("strength", "shape"), [(0, "circle"), (70, "torus"), (100, "torus")])
def test_a_second_tone_turns_the_circle_into_a_torus(strength, shape):
    tone = Tone(second_tone=strength)
    assert homology(delay_embed(tone.samples(), Embedding(*tone.embedding)), 100).shape == shape


def test_the_loudest_tone_does_not_clip():
    assert 0.3 < np.abs(Tone(0, 0, 90, 100).audible()).max() < 1


@pytest.mark.parametrize("c", [3, 2, 1])
def test_each_generated_variation_is_estimated_and_leaves_the_others_at_zero(c):
    start, percent = c / 4, 100 - 25 * c
    expected = {
        "frequency": (12 * np.log2((2 - start) / start), 0, 0),
        "amplitude": (0, -20 * np.log10(start), 0),
        "average_line": (0, 0, 1 - start),
    }
    for name, changes in expected.items():
        sound = Tone(**{name: percent}).at(np.linspace(0, 60 * np.pi, 2400))
        assert estimate_variations(sound, AUDIBLE_RATE_HZ)[:3] == pytest.approx(changes, rel=0.02, abs=0.05)


def test_all_three_at_once_are_recovered_from_noisy_vowels():
    errors = [estimate_variations(sound, RATE_HZ)[:3] - changes for sound, changes in random_vowels(40, 20)]
    assert (np.abs(errors).max(axis=0) < [0.5, 0.6, 0.05]).all()


@settings(max_examples=15)
@given(st.floats(1e-6, 1e3), st.floats(-2, 2), st.floats(90, 300))
def test_gain_and_offset_change_nothing_and_reversal_turns_the_signs(gain, offset, f0_hz):
    sound = vowel(0.1, f0_hz, FORMANTS_HZ[1], 2, -5, 0.4)
    found = estimate_variations(sound, RATE_HZ)
    assert found.f0_hz == pytest.approx(f0_hz, rel=0.01)
    assert estimate_variations(gain * (sound + offset), RATE_HZ) == pytest.approx(found, abs=1e-3)
    assert estimate_variations(sound[::-1], RATE_HZ)[:3] == pytest.approx(np.negative(found[:3]), abs=0.1)


@pytest.mark.parametrize(
    ("sound", "cause"),
    [
        (np.random.default_rng(0).normal(size=2000), "no regular cycles"),
        (np.zeros(2000), "no regular cycles"),
        (np.full(2000, 0.1), "no regular cycles"),
        (np.linspace(0, 1, 2000), "no regular cycles"),
        (np.ones(50), "shorter than 3 cycles"),
        (np.ones(40_000), "longer than 2 s"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_sound_without_cycles_gets_a_reason(sound, cause):
    with pytest.raises(PhonotopeError, match=cause):
        estimate_variations(sound, RATE_HZ)
