"""Playing and recording, through a sound server of the test's own whose output is recorded."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from unittest.mock import patch

import numpy as np
import pytest
import soundfile

from tests.annotations import write_recording
from workbench.gui.panels.explorer.variations import VariationsPanel
from workbench.gui.shell.dialogs.recording import RecordingDialog

RATE_HZ = 48000


@pytest.fixture(scope="module")
def server():
    if not shutil.which("pulseaudio"):
        pytest.skip("PulseAudio is not installed")
    with tempfile.TemporaryDirectory() as folder:
        modules = [
            f"module-native-protocol-unix auth-anonymous=1 socket={folder}/socket",
            f"module-null-sink sink_name=room rate={RATE_HZ} norewinds=1",
            "module-remap-source master=room.monitor source_name=microphone",
        ]
        own = {
            "HOME": folder,
            "XDG_RUNTIME_DIR": folder,
            "PULSE_SERVER": f"unix:{folder}/socket",
            "QT_AUDIO_BACKEND": "pulseaudio",
        }
        command = [
            "pulseaudio",
            "-n",
            "--exit-idle-time=-1",
            "--disable-shm",
            *(f"--load={module}" for module in modules),
        ]
        with patch.dict(os.environ, own), subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            while subprocess.run(
                ["pactl", "set-default-source", "microphone"], capture_output=True
            ).returncode:
                assert process.poll() is None
                time.sleep(0.05)
            yield
            process.terminate()


@contextmanager
def listening(user, tmp_path):
    """Fills a list with what each side of the loudspeaker played."""
    sides, heard = [], tmp_path / "heard.raw"
    command = [
        "parec",
        "-d",
        "room.monitor",
        f"--rate={RATE_HZ}",
        "--channels=2",
        "--format=s16le",
        "--latency-msec=20",
    ]
    with heard.open("wb") as file, subprocess.Popen(command, stdout=file) as process:
        try:
            user.wait(lambda: heard.stat().st_size)
            yield sides
            user.wait(lambda: not user.window.player.is_playing)
            enough = heard.stat().st_size + RATE_HZ
            user.wait(lambda: heard.stat().st_size > enough)
        finally:
            process.terminate()
    content = heard.read_bytes()
    sides.extend(np.frombuffer(content[: len(content) // 4 * 4], np.int16).reshape(-1, 2).T / 32768)


def tones(samples):
    """The frequencies heard, to the nearest 100 Hz, and for how long each."""
    frames = samples[: len(samples) // 480 * 480].reshape(-1, 480)
    peaks = np.abs(np.fft.rfft(frames[frames.std(axis=1) > 0.1])).argmax(axis=1)
    return {
        int(peak) * 100: count / 100
        for peak, count in zip(*np.unique(peaks, return_counts=True), strict=True)
        if count > 2
    }


@pytest.fixture
def scale(server, start, textgrid):
    """A window on a sound whose intervals have the tones 200, 300, 400, 500 and 600 Hz."""
    frequencies_hz = np.repeat([200, 300, 400, 500, 600], 3200)
    soundfile.write(
        textgrid.with_suffix(".wav"), np.sin(2 * np.pi * np.cumsum(frequencies_hz) / 16000) / 2, 16000
    )
    return start(textgrid)


def test_tab_plays_just_the_selection_with_a_moving_cursor(scale, tmp_path):
    player, positions = scale.window.player, []
    player.moved.connect(lambda: positions.append(player.position_s))
    scale.click(0.5, tier=1)
    with listening(scale, tmp_path) as sides:
        scale.press("Tab")
    assert [tones(side) for side in sides] == [{400: pytest.approx(0.2, abs=0.025)}] * 2
    assert positions[:-1] == sorted(positions[:-1])
    assert (positions[0], positions[-2]) == pytest.approx((0.4, 0.6), abs=0.1)


def test_shift_tab_plays_the_window(scale, tmp_path):
    scale.view.show(0.2, 0.8)
    with listening(scale, tmp_path) as sides:
        scale.press("Shift+Backtab")
    assert set(tones(sides[0])) == {300, 400, 500}


def test_slow_playback_is_longer_at_the_same_pitch(scale, tmp_path):
    scale.click(0.3, tier=1)
    scale.choose("Slow down to 50%")
    with listening(scale, tmp_path) as sides:
        scale.choose("Play the interval")
    assert tones(sides[0]) == {300: pytest.approx(0.4, abs=0.05)}


def test_a_loop_goes_on_until_it_is_interrupted(scale, tmp_path):
    scale.click(0.7, tier=1)
    scale.choose("Loop")
    with listening(scale, tmp_path) as sides:
        scale.press("Tab")
        scale.wait(
            lambda: tones(np.fromfile(tmp_path / "heard.raw", np.int16)[::2] / 32768).get(500, 0) > 0.7
        )
        scale.press("Esc")
    assert set(tones(sides[0])) == {500}


@pytest.mark.parametrize(("presses", "expected"), [(0, [{200}, {700}]), (2, [{700}, {700}])])
def test_a_channel_can_be_heard_alone(server, start, tmp_path, presses, expected):
    user = start(write_recording(tmp_path / "two.wav", frequencies_hz=(200, 700)))
    user.press(*["Ctrl+J"] * presses)
    with listening(user, tmp_path) as sides:
        user.press("Tab")
    assert [set(tones(side)) for side in sides] == expected


def test_a_recording_goes_into_the_corpus_and_replaces_nothing(server, user, textgrid):
    user.press("Ctrl+R")
    dialog = user.find(RecordingDialog)
    dialog.name.setText("Sun")
    dialog.button.click()
    assert "has this name already" in dialog.status.text()
    dialog.name.setText("take")
    dialog.button.click()
    user.wait(lambda: dialog.recorder.take.duration_s)
    with subprocess.Popen(["paplay", textgrid.with_suffix(".wav")]) as speaker:
        user.wait(lambda: speaker.poll() is not None)
    take = textgrid.with_name("take.wav")
    user.wait(lambda: tones(soundfile.read(take)[0]).get(200, 0) > 0.5)  # Whole even before it is finished.
    dialog.button.click()
    user.wait(lambda: user.workspace.opened.recording.sound == take)
    assert set(tones(soundfile.read(take)[0])) == {200}


@pytest.mark.skipif(sys.platform != "linux", reason="only PulseAudio can be taken away")
def test_missing_devices_are_messages(textgrid, tmp_path):
    script = """if True:
        import sys
        from pathlib import Path
        from workbench.gui.shell.application import MainWindow, start_application
        from workbench.gui.shell.dialogs.recording import RecordingDialog
        application, window = start_application(), MainWindow()
        window.workspace.open(Path(sys.argv[1]))
        while not window.workspace.opened:
            application.processEvents()
        window.commands["Play or stop"].trigger()
        dialog = RecordingDialog(window, window.workspace, Path(sys.argv[1]).parent)
        dialog.button.click()
        print(window.banner.label.text(), dialog.status.text())
        window.close()
    """
    nowhere = {"PULSE_SERVER": f"unix:{tmp_path}/none", "QT_AUDIO_BACKEND": "pulseaudio"}
    said = subprocess.check_output(
        [sys.executable, "-c", script, textgrid], env=os.environ | nowhere, text=True
    )
    assert "No loudspeaker was found" in said
    assert "No microphone was found" in said


def test_the_generator_sounds_until_it_is_stopped_and_follows_its_sliders(scale, tmp_path):
    scale.choose("Three variations and signal generator")
    panel, player = scale.find(VariationsPanel), scale.window.player
    with listening(scale, tmp_path) as sides:
        scale.push(panel, "Listen")
        panel.sliders.fields["frequency"].setValue(90)
        scale.wait(lambda: 400 in tones(np.fromfile(tmp_path / "heard.raw", np.int16)[::2] / 32768))
        assert (panel.listen.isChecked(), player.position_s) == (True, None)
        player.stop()
    assert tones(sides[0])[200] > 0.9
    assert not panel.listen.isChecked()
