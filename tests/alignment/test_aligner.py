"""The example's tiers serve as the reference where PocketSphinx itself is not run."""

from itertools import pairwise

import numpy as np
import pytest
import soundfile
import soxr
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.alignment.references import errors_ms, errors_of_parts_ms, joined, references, share_within
from workbench.analyses.alignment.calls import align_utterances, find_speech
from workbench.analyses.alignment.results import Pauses, Utterance
from workbench.core.annotation import Item
from workbench.core.resources import resource

EXAMPLE = {each.sound.stem: each for each in references(resource("example"))}
BIRCH = EXAMPLE["harvard-low-1"]
AUSTEN = [each for name, each in EXAMPLE.items() if name.startswith("austen")]


def align(sound, text, span=None, **own_words):
    return align_utterances(sound, [Utterance(text, span)], own_words)[0]


def labels(items):
    return " ".join(item.label for item in items)


def test_boundaries_are_near_those_of_mfa(shared):
    truth = references(shared / "data" / "librispeech_mfa")
    found = [(each, align(each.sound, each.text)) for each in truth]
    assert share_within(error for each, own in found for error in errors_ms(each.phones, own.phones)) >= 0.9
    assert share_within(error for each, own in found for error in errors_ms(each.words, own.words)) >= 0.85


def test_chance_matches_in_untranscribed_speech_do_not_lose_the_place(shared, tmp_path):
    speakers = references(shared / "data" / "librispeech" / "test")[:12]
    transcribed = joined(speakers, sound := tmp_path / "many.wav")[::2]
    found = align(sound, " ".join(each.text for each in transcribed))
    assert found.missed <= 2
    assert share_within(errors_of_parts_ms(transcribed, found.phones)) > 0.9


def test_the_model_is_read_as_pocketsphinx_reads_it():
    from tests.benchmarks.alignment_script import phones_by_pocketsphinx, plain_decoder

    decoder, errors = plain_decoder(), []
    for each in AUSTEN:
        theirs = [Item(*phone) for phone in phones_by_pocketsphinx(decoder, each.sound, each.text)]
        errors += errors_ms(align(each.sound, each.text).phones, theirs)
    assert share_within(errors) > 0.9


@pytest.mark.parametrize(("rate", "gain"), [(8000, 1), (22_050, 0.001), (96_000, 0.5)])
def test_rate_and_level_hardly_matter(tmp_path, rate, gain):
    samples = gain * soxr.resample(soundfile.read(BIRCH.sound)[0], 16_000, rate)
    soundfile.write(sound := tmp_path / "other.wav", np.c_[samples, samples], rate, "FLOAT")
    found = align(sound, "“The birch-canoe slid on the smooth planks.”")
    assert labels(found.words) == BIRCH.text
    assert share_within(errors_ms(BIRCH.words, found.words), 50) > 0.85


def test_vowels_bear_the_dictionarys_stress():
    phones = labels(align(BIRCH.sound, BIRCH.text).phones)
    assert "B ER1 CH K AH0 N UW1" in phones


def test_the_sound_chooses_how_numbers_are_read():
    numbers = EXAMPLE["commands-3"]
    assert labels(align(numbers.sound, "33, 4 or 6:92").words) == numbers.text


def test_unknown_words_are_guessed_and_named_unless_the_user_gives_them():
    text = BIRCH.text.replace("canoe", "kanoo")
    assert align(BIRCH.sound, text).guesses == {"kanoo": "K AE N UW"}
    assert align(BIRCH.sound, text, kanoo=[("K", "AH", "N", "UW")]).guesses == {}


@pytest.mark.parametrize(("word", "guesses"), [("独木舟", {"独木舟": "spn"}), ("[unclear]", {})])
def test_what_cannot_be_pronounced_still_gets_its_place(word, guesses):
    found = align(BIRCH.sound, BIRCH.text.replace("canoe", word))
    assert (found.words[2].label, found.guesses) == (word, guesses)
    assert found.words[2][:2] == pytest.approx(BIRCH.words[2][:2], abs=0.1)


@pytest.mark.parametrize("text", [EXAMPLE["harvard-high-1"].text, AUSTEN[0].text, "берёзовое каноэ"])
def test_a_wrong_transcript_is_not_forced(text):
    found = align(BIRCH.sound, text)
    assert (found.words, found.missed) == ([], len(text.split()))


def test_a_long_recording_is_followed_past_silence_and_what_either_side_lacks(tmp_path):
    soundfile.write(silence := tmp_path / "silence.wav", np.zeros(40 * 16_000), 16_000)
    cards = [each for name, each in EXAMPLE.items() if name.startswith("cards")]
    pause = BIRCH._replace(sound=silence, words=[], phones=[])
    parts = joined([*AUSTEN, pause, *AUSTEN, *cards, *AUSTEN], sound := tmp_path / "long.wav")
    first, second, untranscribed, third = parts[:5], parts[6:11], parts[11:-5], parts[-5:]
    unsaid = ["purple elephants juggle"] * 100
    texts = [each.text for each in first] + unsaid + [each.text for each in second + third]

    found = align(sound, " ".join(texts))
    assert share_within(errors_of_parts_ms(first + second + third, found.phones)) > 0.85
    missing, extra = (remark for remark in found.remarks if "poorly" not in remark.label)
    assert 300 <= found.missed < 305  # A word at the edge of a gap may go with it.
    assert missing.label.startswith(f"{found.missed} words not found in the sound: purple")
    assert extra.label == "speech or noise not in the transcript"
    assert extra[:2] == pytest.approx(
        (untranscribed[0].words[0].start, untranscribed[-1].words[-1].end), abs=0.5
    )


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from([*BIRCH.text.split(), BIRCH.text, "1905", "[noise]", "ж", "?"]), max_size=8),
    st.tuples(st.floats(-1, 4), st.floats(-1, 4)),
)
def test_phones_fill_their_words_in_order_and_nothing_is_dropped_unsaid(words, span):
    found = align(BIRCH.sound, " ".join(words), span)
    assert all(before.end <= after.start for before, after in pairwise(found.phones))
    assert all(
        max(span[0] - 0.005, 0) <= start < end <= min(span[1] + 0.005, 2.65) for start, end, _ in found.phones
    )
    assert sum(end - start for start, end, _ in found.words) == pytest.approx(
        sum(end - start for start, end, _ in found.phones)
    )
    assert bool(found.missed) == any("not found" in remark.label for remark in found.remarks)


@pytest.mark.parametrize("noise", [0, 0.001])
def test_speech_is_told_from_silence(tmp_path, noise):
    samples = np.pad(soundfile.read(BIRCH.sound)[0], 15 * 16_000)
    samples = np.r_[samples, samples] + noise * np.random.default_rng(0).standard_normal(2 * len(samples))
    soundfile.write(sound := tmp_path / "sparse.wav", samples, 16_000)
    spoken = np.array([BIRCH.words[0].start, BIRCH.words[-1].end])
    assert find_speech(sound, None, Pauses()) == pytest.approx(spoken + np.array([[15], [47.65]]), abs=0.25)


@pytest.mark.parametrize("length", [1, 200, 32_000])
@pytest.mark.parametrize("noise", [0, 0.1])
def test_silence_and_steady_noise_hold_no_speech_and_no_sentence(tmp_path, length, noise):
    soundfile.write(
        sound := tmp_path / "nothing.wav", np.random.default_rng(0).normal(0, noise, length), 16_000
    )
    assert find_speech(sound, None, Pauses()) == []
    assert align(sound, BIRCH.text).words == []
