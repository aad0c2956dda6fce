import json
import os
import sys

import numpy as np
import parselmouth
import pytest
import soundfile

from workbench.core.errors import FileError
from workbench.formats.audio import Sound
from workbench.workflows.inspecting import describe_file

NOISE = np.random.default_rng(0).uniform(-0.5, 0.5, (48_000, 2)).astype(np.float32)


@pytest.mark.parametrize(
    "name",
    [
        "extensible_24bit_stereo.wav",
        "float32.wav",
        "sphere_named.WAV",
        "ulaw.wav",
        "truncated_half.wav",
        "size_zero.wav",
    ],
)
def test_files_of_other_tools_have_the_expected_shape(shared, name):
    folder = shared / "formats" / "made"
    expected, facts = (
        json.loads((folder / "expected.json").read_bytes())["files"][name],
        describe_file(folder / name),
    )
    for field in ("sample_rate", "channels", "frames"):
        assert facts[field] == expected[field]
    assert bool(facts["problems"]) == ("note" in expected)


def test_public_lossless_files_have_praats_samples(shared):
    paths = [path for path in (shared / "formats" / "public").rglob("*") if path.suffix in (".wav", ".flac")]
    assert paths
    for path in paths:
        with Sound(path) as sound:
            np.testing.assert_allclose(
                sound.read_channels(0, sound.frames).T, parselmouth.Sound(str(path)).values
            )


def test_channels_are_averaged_or_chosen_and_silence_lies_beyond_the_ends(tmp_path):
    soundfile.write(tmp_path / "a.wav", NOISE[:10], 16_000, "FLOAT")
    with Sound(tmp_path / "a.wav") as both, Sound(tmp_path / "a.wav", 1) as right:
        np.testing.assert_allclose(both.read(-2, 12), np.pad(NOISE[:10].mean(axis=1), 2), atol=1e-7)
        np.testing.assert_array_equal(right.read(3, 5), NOISE[3:5, 1])
        assert (both.channels, right.channels) == (2, 1)


@pytest.mark.parametrize(
    "suffix", [".wav", ".aiff", ".au", ".nist", ".rf64", ".w64", ".flac", ".ogg", ".mp3"]
)
def test_a_cut_file_never_passes_for_a_whole_one_with_silence_at_its_end(tmp_path, suffix):
    path = tmp_path / f"a{suffix}"
    soundfile.write(path, NOISE, 16_000)
    assert describe_file(path)["problems"] == []
    with Sound(path) as sound:
        assert sound.read(40_000, sound.frames)[-100:].any()
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    facts = describe_file(path)
    if facts["frames"] == len(NOISE):
        with Sound(path) as sound, pytest.raises(FileError, match="truncated"):
            sound.read(20_000, len(NOISE))
    assert facts["problems"]


def test_a_wav_streamed_with_no_known_size_is_not_called_truncated(tmp_path):
    soundfile.write(tmp_path / "a.wav", NOISE, 16_000)
    content = bytearray((tmp_path / "a.wav").read_bytes())
    content[4:8] = content[40:44] = b"\xff" * 4
    (tmp_path / "a.wav").write_bytes(content)
    facts = describe_file(tmp_path / "a.wav")
    assert (facts["frames"], facts["problems"]) == (len(NOISE), [])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.wav", b"", "the file is empty"),
        ("a.wav", b"text" * 50, "not a readable sound file"),
        ("a.m4a", b"x", "not a readable sound file"),
    ],
)
def test_what_is_no_sound_is_refused_with_its_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(FileError, match=f"{name}: .*{cause}"):
        Sound(tmp_path / name)


@pytest.mark.parametrize("sample", [np.nan, np.inf, -1e30])
def test_samples_that_no_recorder_writes_are_refused(tmp_path, sample):
    soundfile.write(tmp_path / "a.wav", [0, 2.0**31, sample], 16_000, "FLOAT")
    with Sound(tmp_path / "a.wav") as sound:
        assert sound.read(0, 2)[1] == 2.0**31
        with pytest.raises(FileError, match="damaged"):
            sound.read(0, 3)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_name_in_an_old_encoding_can_be_read(tmp_path):
    soundfile.write(tmp_path / "a.wav", NOISE, 16_000)
    with Sound((tmp_path / "a.wav").rename(tmp_path / os.fsdecode(b"caf\xe9.wav"))) as sound:
        assert sound.frames == len(NOISE)
