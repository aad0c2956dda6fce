import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.benchmarks.vowels import plain_nearest, read_table, score
from tests.vowels.voices import table
from workbench.core.progress import Progress
from workbench.learning.vowels.code import ANY_VOICE, F0, F3, Code
from workbench.learning.vowels.curve import UNKNOWN, learning_curve
from workbench.learning.vowels.modules import store
from workbench.learning.vowels.recogniser import MAX_TEMPLATES, Space, VowelSettings, confidences
from workbench.learning.vowels.voices import normalised

EXAMPLES = np.arange(4)


def learned(vowels, speakers, classes, examples=EXAMPLES, **settings):
    chosen = VowelSettings(**settings)
    space = Space.of(vowels, speakers, examples, chosen.context)
    others = np.setdiff1d(np.arange(len(vowels)), examples)
    return space, space.learn(examples, classes[examples], others, chosen)


@pytest.mark.parametrize(
    "settings",
    [
        *({"context": context} for context in ("corpus", "speaker", "token")),
        *({"context": "token", "storage": storage} for storage in ("svd", "random", "oja")),
        {"context": "token", "code": "binary"},
        {"method": "signatures"},
        {"method": "nearest"},
    ],
    ids=str,
)
def test_one_speakers_examples_serve_for_larger_and_smaller_speakers(settings):
    vowels, speakers, classes = table([0, -0.1, 0.2, 0.35])
    space, recogniser = learned(vowels, speakers, classes, **settings)
    misfits = recogniser.misfits(space.vowels)
    assert np.array_equal(misfits.argmin(axis=1), classes)
    assert ((confidences(misfits) > 1 / 4) & (confidences(misfits) <= 1)).all()


@given(st.floats(-0.4, 0.4))
def test_a_modules_response_does_not_change_with_the_speakers_size(size):
    vowels, speakers, classes = table([0, size], scatter=0)
    misfits = learned(vowels, speakers, classes, context="token")[1].misfits(vowels[speakers == 1][:4])
    assert np.diag(misfits) == pytest.approx(0, abs=0.002)


@given(st.integers(0, 1000))
def test_one_token_at_a_time_no_other_token_matters(seed):
    vowels, speakers, classes = table([0, 0.2], scatter=0.2, seed=seed)
    changed = vowels.copy()
    changed[4:-1] += 1
    first, second = (learned(each, speakers, classes, context="token") for each in (vowels, changed))
    assert first[1].misfits(first[0].vowels)[-1] == pytest.approx(second[1].misfits(second[0].vowels)[-1])


def test_ojas_rule_finds_what_the_svd_finds_and_full_rank_loses_nothing():
    vowels = table([0])[0]
    code = Code.of(ANY_VOICE, np.isfinite(vowels[0]))
    books, codes = [code.analogue(ANY_VOICE.transformed(vowels[:1]))], code.analogue(vowels)
    [svd], [oja] = (store(books, storage, 2) for storage in ("svd", "oja"))
    assert pytest.approx(1, abs=0.01) == np.linalg.svd(svd.basis.T @ oja.basis).S
    [exact], [whole] = (store(books, storage, 32) for storage in ("exact", "svd"))
    assert whole.dot_products(codes) == pytest.approx(exact.dot_products(codes), abs=1e-5)
    signatures = exact.signatures(codes, np.linspace(0, 1.01, 9))
    assert (np.diff(signatures) >= 0).all()
    assert (signatures[..., -1] == 1).all()
    assert code.binary(vowels).mean() < 0.15


@pytest.mark.parametrize("context", ["corpus", "token"])
def test_whispered_tokens_and_examples_without_f3_still_count(context):
    vowels, speakers, classes = table([0, 0.1])
    vowels[speakers == 1, F0] = vowels[0, F0] = vowels[1, F3] = np.nan
    space, recogniser = learned(vowels, speakers, classes, context=context)
    assert np.array_equal(recogniser.misfits(space.vowels).argmin(axis=1), classes)


def test_a_speaker_with_few_tokens_or_one_vowel_is_not_normalised():
    vowels, speakers, _ = table([0, 0.3, 0.1, 0.2])
    vowels[speakers == 2], speakers[-5:] = vowels[0], 4
    moved, was_moved = normalised(vowels, speakers)
    assert np.array_equal(was_moved, speakers < 2)
    assert np.array_equal(moved[~was_moved], vowels[~was_moved], equal_nan=True)
    assert moved[speakers == 0, :5].mean(axis=0) == pytest.approx(moved[speakers == 1, :5].mean(axis=0))


def test_many_examples_are_averaged_into_few_templates():
    vowels, speakers, classes = table([0] * 10)
    recogniser = learned(vowels, speakers, classes, np.arange(len(vowels)), context="token")[1]
    assert [len(own) for own in recogniser.templates] == [MAX_TEMPLATES] * 4


def test_the_curve_rises_and_needs_known_tokens():
    vowels, speakers, classes = table([0, 0.1, 0.2, 0.3] * 3, scatter=0.3)
    settings, rows = VowelSettings(context="token"), np.arange(len(vowels))
    space = Space.of(vowels, speakers, EXAMPLES, "token")
    curve = learning_curve(space, classes, speakers, rows, settings, Progress())
    assert (curve.sizes, curve.is_by_speaker) == ([1, 2, 4, 8, 16], True)
    assert curve.accuracies["modules"][:, -1].mean() > curve.accuracies["modules"][:, 0].mean()
    classes[4:] = UNKNOWN
    assert learning_curve(space, classes, speakers, rows, settings, Progress()) is None


def test_peterson_and_barneys_held_out_speakers(shared):
    even = read_table(shared / "data/vowel_formants/pb52.csv").even()
    modules, nearest = (score(even, VowelSettings("token", method))[0] for method in ("modules", "nearest"))
    assert modules > 0.7 > nearest > plain_nearest(even)
    assert score(even, VowelSettings())[0] > 0.85
