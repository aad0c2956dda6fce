"""The table of measures, with Praat and the editor as oracles."""

import numpy as np
import pandas
import parselmouth
import pytest
import soundfile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.annotations import write_recording
from tests.benchmarks.measurement_script import Analysed
from tests.workflows.stand_ins import inline_compute
from workbench.analyses.praat import find_track
from workbench.analyses.recipes.sets import FEATURE_SETS
from workbench.analyses.tracks import VoiceSettings, blocks_over
from workbench.core.annotation import Annotation, Item, interval_tier
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.core.tokens import Recording, Token
from workbench.corpus.settings import write_speaker_settings
from workbench.workflows.features.measuring import Measured, measure_tokens
from workbench.workflows.measures.table import LabelledMeasures, MeasureSettings, measure_frame, read_points
from workbench.workflows.tokens.choosing import choose_tokens

ACOUSTIC = MeasureSettings(("pitch", "formants", "intensity", "moments", "quality"))
PITCH = MeasureSettings(("pitch",))


def frame_of(tokens, folder, compute, chosen=ACOUSTIC):
    return measure_frame(tokens, folder, chosen, compute, Progress())


def tokens_of(path):
    return choose_tokens(path, None, None, Progress()).tokens


def token_in(sound, start_s, end_s, speaker="ann", channel=None):
    return Token(Recording(sound.name, sound, None, None), speaker, "phones", start_s, end_s, "a", channel)


@pytest.mark.parametrize("voice", [VoiceSettings(), VoiceSettings(90, 300, 5000)])
def test_values_equal_those_of_praats_own_commands(example, compute, voice):
    write_speaker_settings(example, "cards", vars(voice))
    tokens = [token for token in tokens_of(example) if token.recording.name == "cards/cards-1.flac"]
    limits = voice.pitch_floor_hz, voice.pitch_ceiling_hz, voice.formant_ceiling_hz
    praat = Analysed(parselmouth.Sound(str(tokens[0].recording.sound)), *limits)
    theirs = pandas.DataFrame([praat.measure(*token.span) for token in tokens])
    assert sorted(theirs.columns) == sorted(ACOUSTIC.columns)
    assert theirs.notna().any().all()
    np.testing.assert_allclose(frame_of(tokens, example, compute)[theirs.columns], theirs, rtol=1e-6)


def test_a_long_recording_gives_the_numbers_of_the_editor(example, compute):
    samples, rate = soundfile.read(example / "austen" / "austen-1.flac")
    soundfile.write(sound := example / "long.wav", np.resize(samples[rate // 2 :], 61 * rate), rate)
    tokens = [token_in(sound, *span) for span in ((9.9, 10.1), (10.5, 10.7), (18, 21), (60.5, 60.7))]
    table = frame_of(tokens, example, compute, MeasureSettings(("pitch", "formants", "intensity")))
    assert table.f0_mean_hz.notna().sum() >= 3
    for token, (_, row) in zip(tokens, table.iterrows(), strict=True):
        for point in (20, 50, 80):
            time_s = token.start_s + (token.end_s - token.start_s) * point / 100
            block = next(block for block in blocks_over((0, 61), 61) if block[0] <= time_s <= block[1])
            for kind, column in (
                ("pitch", "f0_{}_hz"),
                ("formants", "f1_{}_hz"),
                ("intensity", "intensity_{}_db"),
            ):
                shown = find_track(kind, sound, None, block, VoiceSettings()).at(time_s)[0]
                assert row[column.format(point)] == pytest.approx(shown, rel=1e-6, nan_ok=True)


def test_topological_measures_are_those_of_the_feature_sets(example, compute):
    tokens = tokens_of(example / "cards" / "cards-1.flac")
    table = frame_of(tokens, example, compute, MeasureSettings(("topology",)))
    for name, columns in (("topcap", ["birth", "lifetime"]), ("topology", ["low_middle_lifetime"])):
        features = FEATURE_SETS[name]
        [batch] = measure_tokens(tokens, features.recipes, compute, Progress())
        theirs = batch.values[:, [features.columns.index(column) for column in columns]]
        np.testing.assert_array_equal(table[columns].astype(np.float32), theirs)
    assert table.note[table.lifetime.isna()].str.contains("birth and lifetime").all()
    assert "too short for birth and lifetime" in set(table.note)


def test_speakers_of_a_dialogue_keep_their_channel_settings_and_order(tmp_path, compute):
    write_recording(sound := tmp_path / "talk.wav", frequencies_hz=(120, 210))
    write_speaker_settings(tmp_path, "cy", {"pitch_ceiling_hz": 150, "metadata": {"age": "31"}})
    turns = [("ann", 0), ("bo", 1), ("ann", 0), ("cy", 1), ("bo", 1)]
    tokens = [token_in(sound, 0.3, 0.5, *turn) for turn in turns]
    for expected_pieces in (3, 0):
        table = frame_of(tokens, tmp_path, compute, PITCH)
        assert list(table.f0_50_hz) == pytest.approx([120, 210, 120, 105, 210], abs=0.1)
        assert len(compute.workers.take_pieces()) == expected_pieces
    assert list(table.speaker_age) == ["", "", "", "31", ""]


@pytest.mark.parametrize("name", FEATURE_SETS)
def test_every_feature_set_honours_the_channel(tmp_path, compute, name):
    write_recording(both := tmp_path / "both.wav", frequencies_hz=(105, 210))
    write_recording(alone := tmp_path / "alone.wav", frequencies_hz=(210,))
    tokens = [token_in(both, 0.3, 0.5, channel=channel) for channel in (1, 0, None, 2)]
    first, second = measure_tokens(
        [*tokens, token_in(alone, 0.3, 0.5)], FEATURE_SETS[name].recipes, compute, Progress()
    )
    assert first.tokens == tokens
    np.testing.assert_array_equal(first.values[0], second.values[0])
    assert first.values[0].tobytes() not in {row.tobytes() for row in first.values[1:]}
    assert (first.notes[0], first.notes[3]) == ("", "has no channel 3")


def test_only_what_a_change_touches_is_measured_again(tmp_path, compute):
    write_recording(sound := tmp_path / "sun.wav")
    frame_of(tokens := [token_in(sound, 0.3, 0.5)], tmp_path, compute)
    compute.workers.take_pieces()
    frame_of(tokens, tmp_path, compute, MeasureSettings(ACOUSTIC.groups, (50,)))
    [piece] = compute.workers.take_pieces()
    assert [recipe.family for recipe in piece.recipes] == ["pitch", "formants", "intensity"]


@pytest.mark.parametrize(
    ("labels", "stops"), [("T AA1 D SH", "T D"), ("T @ t { D", "t"), ("tʰ ʃ ɡ ə tʃ ʔ", "tʰ ɡ")]
)
def test_only_stops_have_a_voice_onset_time(tmp_path, compute, labels, stops):
    items = [Item(n / 7, (n + 1) / 7, label) for n, label in enumerate(labels.split())]
    write_recording(sound := tmp_path / "a.wav", Annotation(0, 1, (interval_tier("phones", 0, 1, items),)))
    phase = np.arange(16000) / 16000 * 7 % 1
    noise = np.random.default_rng(1).normal(size=16000) * np.where((phase > 0.3) & (phase < 0.5), 0.05, 1e-4)
    soundfile.write(sound, noise + (phase > 0.5) * 0.4 * np.sin(np.arange(16000) * 0.08), 16000)
    table = frame_of(tokens_of(tmp_path), tmp_path, compute, MeasureSettings(("vot",)))
    assert list(table.label[table.vot_ms.notna()]) == stops.split()
    first_alone = frame_of(tokens_of(tmp_path)[:1], tmp_path, compute, MeasureSettings(("vot",)))
    pandas.testing.assert_frame_equal(first_alone, table[:1])


@settings(max_examples=80, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    frames=st.sampled_from([1, 50, 700, 1500, 8000]),
    rate=st.sampled_from([8000, 44100]),
    level=st.sampled_from([0, 0.3]),
    channels=st.integers(1, 2),
    start=st.floats(-0.1, 1.1),
    length_s=st.sampled_from([0, 7e-5, 0.002, 0.04, 0.3]),
    voice=st.sampled_from([(75, 600, 5500, 5), (20, 50, 1000, 1), (1000, 3000, 12000, 8)]),
)
def test_no_sound_or_token_is_too_odd(tmp_path, frames, rate, level, channels, start, length_s, voice):
    write_speaker_settings(tmp_path, "ann", vars(VoiceSettings(*voice)))
    sound = tmp_path / f"{frames} {rate} {level} {channels}.wav"
    soundfile.write(sound, level * np.sin(np.outer(np.arange(frames) / 9, [1] * channels)), rate)
    token, progress = token_in(sound, start * frames / rate, start * frames / rate + length_s), Progress()
    with inline_compute(use_cache=False) as compute:
        table = measure_frame([token], tmp_path, MeasureSettings(), compute, progress)
    assert not [problem for problem in progress.problems if "was not measured" in problem.cause]
    assert table.duration_ms[0] == pytest.approx(1000 * length_s, abs=1e-5)


def test_no_tokens_give_the_columns_alone(tmp_path, compute):
    table = frame_of([], tmp_path, compute, PITCH)
    assert table.empty
    assert list(table.columns[6:]) == [*PITCH.columns, "word", "previous_label", "next_label", "note"]


def test_settings_are_checked():
    assert read_points("20%, 50;80") == (20, 50, 80)
    for make, complaint in (
        (lambda: read_points("0.5"), "whole percentages"),
        (lambda: MeasureSettings(points=(101,)), "0 to 100"),
        (lambda: MeasureSettings(points=()), "from 1 to"),
        (lambda: MeasureSettings(("pich",)), "Choose from pitch"),
        (lambda: MeasureSettings(()), "at least one"),
    ):
        with pytest.raises(PhonotopeError, match=complaint):
            make()


def test_a_formant_that_jumps_is_noted_only_in_a_vowel(tmp_path):
    write_recording(tmp_path / "a.wav")
    chosen, settings = choose_tokens(tmp_path, None, None, Progress()), MeasureSettings(("formants",))
    row = np.float32([200, 350, 360, 350, 990, 2500, 920, 2600, 2600, 2600])
    labelled = LabelledMeasures(chosen.tokens, tmp_path, settings, Progress())
    batch = labelled.completed(Measured(chosen.tokens, np.tile(row, (3, 1)), [""] * 3))
    assert [note.partition(":")[0] for note in batch.notes] == ["", "F2 at 50% may be mistracked", ""]
    assert (batch.values == row).all()
