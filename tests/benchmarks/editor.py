"""How fast the window starts, opens, moves and draws.

Run with `xvfb-run -s "-screen 0 1920x1080x24" python -m tests.benchmarks.editor`.
It needs 700 MB of temporary disk space.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median
from timeit import repeat

from threadpoolctl import threadpool_limits

from tests.benchmarks.editor_files import write_recording
from workbench.core.folders import HOME_VARIABLE

RECORDINGS = {"5 s": (5, 80), "2 h": (7200, 100_000)}
STARTS = 7

UNTIL_SHOWN = """
import os, sys
from PySide6.QtWidgets import QApplication

def until_shown(*_):
    while not any(window.isExposed() for window in QApplication.topLevelWindows()):
        QApplication.processEvents()
    QApplication.processEvents()
    os._exit(0)
"""
BARE = f"""{UNTIL_SHOWN}
import pyqtgraph
application, plot = QApplication([]), pyqtgraph.PlotWidget()
plot.show()
until_shown()
"""
OURS = f"""{UNTIL_SHOWN}
QApplication.exec = until_shown
from workbench.launcher import main
main()
"""
# Not with -m, or each worker would load that module, and Qt with it.
DRIVE = "from tests.benchmarks.editor_window import main; main()"


def start_up():
    def seconds(script):
        started = time.perf_counter()
        subprocess.run([sys.executable, "-c", script], check=True)
        return time.perf_counter() - started

    bare, ours = map(median, zip(*((seconds(BARE), seconds(OURS)) for _ in range(STARTS)), strict=True))
    print(f"Start: {ours:.2f} s; a bare window {bare:.2f} s, so the target is {1.5 * bare + 0.5:.2f} s")


def spectrograms(folder):
    """Ours includes reading the file. Praat is given the sound in memory, and sets the resolution."""
    import parselmouth

    from workbench.analyses.spectra import spectrogram
    from workbench.core.progress import Progress
    from workbench.formats.audio import Sound

    write_recording(path := folder / "ten.wav", 10, 4)
    loaded = parselmouth.Sound(str(path))
    loaded.resample(16000).save(str(folder / "ten-16.wav"), "WAV")
    for file in (folder / "ten-16.wav", path):
        for window_s in (0.005, 0.03):
            with Sound(file) as sound:
                theirs = partial(parselmouth.Sound(str(file)).to_spectrogram, window_s)
                grid = theirs()
                resolution = {"window_s": window_s, "step_hz": grid.dy, "ceiling_hz": 5000}
                ours = partial(spectrogram, sound, (0, 10), grid.nx, **resolution, progress=Progress())
                our_s, their_s = (min(repeat(each, number=1, repeat=15)) for each in (ours, theirs))
                print(
                    f"Spectrogram, {sound.sample_rate} Hz, {window_s * 1000:g} ms, {grid.nx} by {grid.ny}:"
                    f" {our_s * 1000:.1f} ms, Praat {their_s * 1000:.1f} ms, {their_s / our_s:.1f} times"
                )


def windows(folder):
    columns = []
    for name, size in RECORDINGS.items():
        write_recording(sound := folder / name / "speech.wav", *size)
        columns.append(json.loads(subprocess.check_output([sys.executable, "-c", DRIVE, sound])))
    print(f"{'':48}" + "".join(f"{name:>9}" for name in RECORDINGS))
    for row in columns[0]:
        print(f"{row:48}" + "".join(f"{column[row]:9.2f}" for column in columns))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update({HOME_VARIABLE: scratch, "OPENBLAS_NUM_THREADS": "1"})
        start_up()
        with threadpool_limits(1):
            spectrograms(Path(scratch))
        windows(Path(scratch))
