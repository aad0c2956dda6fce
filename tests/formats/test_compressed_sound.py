import os
import random

import av
import numpy as np
import pytest
import soundfile

from workbench.core.errors import FileError
from workbench.formats.audio import Sound
from workbench.formats.sound import copies
from workbench.workflows.inspecting import describe_file

RATE_HZ = 48_000
FRAMES = 100_003
TIME_S = np.arange(FRAMES) / RATE_HZ
CHIRP = (0.5 * np.sin(2 * np.pi * (100 + 700 * TIME_S) * TIME_S)).astype(np.float32)
STEREO = np.stack([CHIRP, -0.5 * CHIRP], axis=1)


def encode(path, codec, samples=STEREO, *, picture=False, late_frames=0):
    layout = {1: "mono", 2: "stereo", 6: "5.1", 8: "7.1"}[samples.shape[1]]
    with av.open(path, "w", options={"movflags": "faststart"} if path.suffix == ".m4a" else {}) as container:
        if picture:
            video = container.add_stream("mpeg4", 25, width=32, height=32)
        audio = container.add_stream(codec, RATE_HZ, layout=layout)
        for number in range(50 * picture):
            frame = av.VideoFrame.from_ndarray(np.zeros((32, 32, 3), np.uint8))
            frame.pts = number
            container.mux(video.encode(frame))
        frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), "flt", layout)
        frame.sample_rate, frame.pts = RATE_HZ, late_frames
        container.mux([*audio.encode(frame), *audio.encode(None), *(video.encode(None) if picture else [])])
    return path


def lag(found, original):
    """In samples, from the peak of the cross-correlation."""
    size = 2**18
    peak = int(np.fft.irfft(np.fft.rfft(found, size) * np.fft.rfft(original, size).conj()).argmax())
    return (peak + size // 2) % size - size // 2


@pytest.fixture(params=["in memory", "in the cache"])
def _kept(request, monkeypatch):
    if request.param == "in the cache":
        monkeypatch.setattr(copies, "MAX_BYTES_IN_MEMORY", 1000)


@pytest.mark.usefixtures("_kept")
@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("a.m4a", "aac"),
        ("a.m4a", "alac"),
        ("a.mp3", "libmp3lame"),
        ("a.opus", "libopus"),
        ("a.ogg", None),
        ("a.mp4", "aac"),
        ("a.mov", "pcm_s16le"),
        ("a.webm", "libopus"),
    ],
)
def test_every_sample_keeps_its_time_wherever_reading_starts(tmp_path, name, codec):
    path = tmp_path / name
    if codec:
        encode(path, codec, picture=path.suffix in (".mp4", ".mov"))
    else:
        soundfile.write(path, STEREO, RATE_HZ)
    with Sound(path) as sound:
        assert (sound.sample_rate, sound.channels, sound.frames, sound.problems) == (RATE_HZ, 2, FRAMES, [])
        whole = sound.read_channels(0, FRAMES)
    assert lag(whole[:, 0], CHIRP) == 0
    assert np.abs(whole - STEREO).mean() < 0.02
    for first in random.Random(0).sample(range(FRAMES - 700), 20):
        with Sound(path) as sound:
            np.testing.assert_array_equal(sound.read_channels(first, first + 700), whole[first : first + 700])


@pytest.mark.parametrize(
    "kind", ["PCM_U8", "DOUBLE", "ALAW", "IMA_ADPCM", "MS_ADPCM", "GSM610", "NMS_ADPCM_32"]
)
def test_each_kind_of_wav_reads_from_the_middle_as_from_the_start(tmp_path, kind):
    soundfile.write(path := tmp_path / "a.wav", CHIRP, RATE_HZ, kind)
    with Sound(path) as sound:
        whole = soundfile.read(path, sound.frames, dtype="float32")[0]
        np.testing.assert_array_equal(sound.read(50_001, 60_000), whole[50_001:60_000])


def test_sound_that_starts_after_the_picture_keeps_the_time_of_the_video(tmp_path):
    with Sound(encode(tmp_path / "a.mov", "pcm_s16le", picture=True, late_frames=24_000), 0) as sound:
        assert (lag(sound.read(0, sound.frames), CHIRP), sound.frames) == (24_000, FRAMES + 24_000)


@pytest.mark.parametrize("channels", [1, 6, 8])
def test_each_of_many_channels_keeps_its_place(tmp_path, channels):
    samples = np.outer(CHIRP, np.linspace(0.2, 1, channels)).astype(np.float32)
    with Sound(encode(tmp_path / "a.mov", "pcm_s24le", samples)) as sound:
        np.testing.assert_allclose(sound.read_channels(0, FRAMES), samples, atol=1e-6)


def test_public_files_have_the_samples_of_one_whole_decode(shared):
    paths = [path for path in (shared / "formats").rglob("*") if path.suffix in (".mp3", ".opus", ".sph")]
    assert len(paths) == 3
    for path in paths:
        whole, rate = soundfile.read(path, dtype="float32", always_2d=True)
        with Sound(path) as sound:
            assert (sound.sample_rate, sound.frames, sound.problems) == (rate, len(whole), [])
            np.testing.assert_allclose(sound.read_channels(5000, 7000), whole[5000:7000], atol=1e-5)


@pytest.mark.parametrize("declared_bytes", [0, 4000])
def test_a_wav_that_was_never_finished_gives_all_its_samples_and_says_so(tmp_path, declared_bytes):
    soundfile.write(path := tmp_path / "a.wav", STEREO, RATE_HZ)
    whole, content = soundfile.read(path, dtype="float32")[0], bytearray(path.read_bytes())
    content[4:8], content[40:44] = (
        (36 + declared_bytes).to_bytes(4, "little"),
        declared_bytes.to_bytes(4, "little"),
    )
    path.write_bytes(content)
    with Sound(path) as sound:
        np.testing.assert_array_equal(sound.read_channels(0, sound.frames), whole)
        assert ["never finished" in problem.cause for problem in sound.problems] == [True]


def test_a_cut_m4a_gives_its_beginning_and_says_so(tmp_path):
    path = encode(tmp_path / "a.m4a", "aac")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    facts = describe_file(path)
    assert 0 < facts["frames"] < FRAMES
    assert "truncated" in facts["problems"][0]


def test_sound_after_a_damaged_packet_keeps_its_time(tmp_path):
    path = encode(tmp_path / "a.m4a", "aac")
    content = bytearray(path.read_bytes())
    content[len(content) // 3 : len(content) // 3 + 2000] = b"\xff" * 2000
    path.write_bytes(content)
    with Sound(path, 0) as sound:
        assert "damaged" in sound.problems[0].cause
        assert (sound.frames, lag(sound.read(60_000, FRAMES), CHIRP[60_000:])) == (FRAMES, 0)


def test_a_playlist_is_not_followed(tmp_path):
    encode(tmp_path / "b.m4a", "aac")
    (tmp_path / "a.m4a").write_text("ffconcat version 1.0\nfile b.m4a\n")
    with pytest.raises(FileError, match="not a readable sound file"):
        Sound(tmp_path / "a.m4a")


def test_the_cache_keeps_to_its_limit_and_may_be_emptied_or_damaged(tmp_path, home, monkeypatch):
    monkeypatch.setattr(copies, "MAX_BYTES_IN_MEMORY", 1000)
    monkeypatch.setattr(copies, "MAX_CACHE_BYTES", int(2.5 * STEREO.nbytes))
    for name in "abc":
        Sound(path := encode(tmp_path / f"{name}.m4a", "aac")).close()
    stored = list(home.rglob("decoded sound/*"))
    assert len(stored) == 2
    for harm in (lambda file: os.truncate(file, 5000), lambda file: file.unlink()):
        for file in stored:
            harm(file)
        with Sound(path, 0) as sound:
            assert lag(sound.read(0, FRAMES), CHIRP) == 0
    with pytest.raises(FileError, match="convert it to WAV or FLAC"):
        Sound(encode(tmp_path / "long.m4a", "aac", np.tile(STEREO, (3, 1))))
    assert not list(home.rglob("*.tmp"))


@pytest.mark.parametrize(
    ("name", "codec"), [("a.m4a", "aac"), ("a.mp3", "libmp3lame"), ("a.opus", "libopus")]
)
def test_random_damage_is_read_or_refused_but_never_a_fault(tmp_path, name, codec):
    whole, generator, read = encode(tmp_path / name, codec, STEREO[:9000]).read_bytes(), random.Random(3), 0
    for number in range(120):
        at = generator.randrange(len(whole))
        (path := tmp_path / f"{number}{name}").write_bytes(
            whole[:at] + generator.randbytes(8) + whole[at + 8 :]
        )
        try:
            read += describe_file(path)["frames"] > 0
        except FileError as error:
            assert error.path == path  # noqa: PT017 (either outcome is right)
    assert read or codec == "libopus"  # One bad checksum costs a whole page, and this file has one.
