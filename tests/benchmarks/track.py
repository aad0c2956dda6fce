"""The periodicity track: its accuracy beside Praat and a spectral baseline, its speed and its memory.

Run `python -m tests.benchmarks.track ../shared/data [voicing] [wheezes] [movement] [speed] [drawing]`.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import parselmouth
import scipy.ndimage
import scipy.signal
import soundfile
import soxr
from sklearn.metrics import roc_auc_score, roc_curve

from tests import movements
from workbench.analyses.periodicity.curve import Curve
from workbench.analyses.periodicity.settings import PRESETS, track_settings
from workbench.core.folders import HOME_VARIABLE
from workbench.core.progress import Progress
from workbench.workflows.tracking import track_file

LARYNGOGRAPH_STEP_S = 0.015
CONDITIONS = {  # SNR in dB, sample rate and gain
    "clean": (None, 20_000, 1),
    "10 dB": (10, 20_000, 1),
    "0 dB": (0, 20_000, 1),
    "clean, 44.1 kHz, -40 dB": (None, 44_100, 0.01),
    "0 dB, 8 kHz": (0, 8000, 1),
}
REPORTING_MEMORY = """
import atexit, runpy
atexit.register(lambda: print(open("/proc/self/status").read()))
runpy.run_module("workbench", run_name="__main__")
"""


def tracked(path, preset, score=None, **options):
    settings = track_settings(preset, score, **options)
    return track_file(path, settings, Progress()), settings


def voicing_errors(paths, scratch, snr_db, rate_hz=20_000, gain=1, scores=PRESETS["voicing"].thresholds):
    """For Praat and each score, whether each frame of the laryngograph is got wrong."""
    wrong = {name: [] for name in ("Praat", *scores)}
    for seed, path in enumerate(paths):
        truth = np.loadtxt(path.with_suffix(".f0ref")) > 0
        times_s = np.arange(len(truth)) * LARYNGOGRAPH_STEP_S
        samples = soxr.resample(*soundfile.read(path), rate_hz) * gain
        if snr_db is not None:
            noise = np.random.default_rng(seed).standard_normal(len(samples))
            samples += noise * np.sqrt(np.mean(samples**2)) * 10 ** (-snr_db / 20)
        soundfile.write(heard := scratch / "heard.wav", samples, rate_hz, "FLOAT")
        pitch = parselmouth.Sound(samples, rate_hz).to_pitch()
        wrong["Praat"].extend(np.isfinite([pitch.get_value_at_time(each) for each in times_s]) != truth)
        for score in scores:
            curve, settings = tracked(heard, "voicing", score)
            wrong[score].extend((np.interp(times_s, curve.times_s(), curve.marks(settings)) >= 0.5) != truth)
    return {name: np.array(errors) for name, errors in wrong.items()}


def voicing(data, scratch):
    print("Frames wrong against the laryngograph, in all and for each speaker")
    speakers = {each.name: sorted(each.glob("*.wav")) for each in sorted(data.glob("fda_pitch/*/"))}
    for condition, hearing in CONDITIONS.items():
        wrong = {speaker: voicing_errors(paths, scratch, *hearing) for speaker, paths in speakers.items()}
        for name in ("Praat", *PRESETS["voicing"].thresholds):
            overall = np.concatenate([errors[name] for errors in wrong.values()]).mean()
            each = "  ".join(f"{speaker} {errors[name].mean():.2%}" for speaker, errors in wrong.items())
            print(f"  {condition:24} {name:9} {overall:6.2%}  {each}")


def spectral_peaks(path):
    """The baseline: how many dB the highest peak of 100 to 1,000 Hz stands above the 200 Hz around it."""
    samples = soxr.resample(*soundfile.read(path), 4000)
    frequencies, _, spectra = scipy.signal.stft(samples, 4000, nperseg=400, noverlap=320)
    levels_db = 20 * np.log10(np.abs(spectra) + 1e-9)
    heights_db = levels_db - scipy.ndimage.median_filter(levels_db, (21, 1))
    return Curve(
        (0, len(samples) / 4000), 0.02, heights_db[(frequencies >= 100) & (frequencies <= 1000)].max(0)
    )


def held_in(curve, breaths):
    """For each breath, the highest value that lasts as long as a wheeze must."""
    held = scipy.ndimage.minimum_filter1d(curve.values, round(PRESETS["wheezes"].shortest_s / curve.step_s))
    return [held[curve.frames_over((start, end))].max() for start, end, *_ in breaths]


def wheezes(data, _scratch):
    patients, truth, values, shipped = [], [], {}, {}
    for path in sorted(data.glob("lung_sounds/*/*.wav")):
        breaths = np.loadtxt(path.with_suffix(".txt"))
        patients += [path.parent.name] * len(breaths)
        truth += list(breaths[:, 3] > 0)
        values.setdefault("spectral peak", []).extend(held_in(spectral_peaks(path), breaths))
        for score in PRESETS["wheezes"].thresholds:
            curve, settings = tracked(path, "wheezes", score)
            values.setdefault(score, []).extend(held_in(curve, breaths))
            marked = Curve(curve.span, curve.step_s, curve.marks(settings))
            shipped.setdefault(score, []).extend(held_in(marked, breaths))
    patients, truth = np.array(patients), np.array(truth)

    def report(name, found):
        cells = []
        for who, own in [
            *((each, patients == each) for each in np.unique(patients)),
            ("all", patients != ""),
        ]:
            hits, rejections = found[own & truth], ~found[own & ~truth]
            cells.append(f"{who} {hits.sum()}/{len(hits)} {rejections.sum()}/{len(rejections)}")
        print(f"  {name:34}", " | ".join(cells))

    print("Breaths by patient: wheezes found (sensitivity), and others passed (specificity)")
    for score, found in shipped.items():
        report(f"{score}, as shipped", np.array(found))
    for name, scores in values.items():
        scores, found = np.array(scores), np.zeros(len(truth), bool)
        for patient in np.unique(patients):
            own = patients == patient
            false_rates, true_rates, thresholds = roc_curve(truth[~own], scores[~own])
            found[own] = scores[own] >= thresholds[np.argmax(true_rates - false_rates)]
        report(f"{name}, learned, AUC {roc_auc_score(truth, scores):.2f}", found)


def movement(_data, scratch):
    print("Frames right, on 18 s with two bouts of 4 s")
    table = scratch / "series.csv"
    np.savetxt(table, np.column_stack(movements.series()), delimiter=",", header="time,a,b,c", comments="")
    cases = [
        (f"swinging at {hz} Hz", movements.write_video(scratch / f"{hz}.mp4", hz), "pooled")
        for hz in (1, 3, 7)
    ]
    cases += [
        ("swinging at 3 Hz", scratch / "3.mp4", "sum"),
        ("swelling at 3 Hz", movements.write_video(scratch / "swell.mp4", swelling=1.5, reach=0), "sum"),
        ("table at 2 Hz", table, "pooled"),
    ]
    for name, path, frames in cases:
        for score in PRESETS["movement"].thresholds:
            curve, settings = tracked(path, "movement", score, frames=frames)
            accuracy = movements.frame_accuracy(curve.times_s(), curve.marks(settings))
            print(f"  {name:17} {frames:7} {score:9} {accuracy:.0%}")


def run_command(*arguments):
    """The CPU seconds and peak megabytes of the whole command, on one thread. It needs Linux."""
    before = os.times()
    status = subprocess.check_output(
        [sys.executable, "-c", REPORTING_MEMORY, "track", *arguments],
        stderr=subprocess.DEVNULL,
        env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
        text=True,
    )
    after = os.times()
    cpu_s = after.children_user + after.children_system - before.children_user - before.children_system
    return cpu_s, int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


def speed(data, scratch):
    speech = [soundfile.read(each)[0] for each in sorted(data.glob("librispeech/test/*/*.flac"))]
    minute = soxr.resample(np.concatenate(speech)[: 60 * 16_000], 16_000, 44_100)
    started = time.process_time()
    parselmouth.Sound(minute, 44_100).to_pitch()
    print(f"Praat's pitch, without a start or a file: {60 / (time.process_time() - started):.0f} x real time")
    choices = [(preset, score) for preset in ("voicing", "wheezes") for score in PRESETS[preset].thresholds]
    print("The runs of one minute compile what is not compiled yet")
    for minutes, runs in ((1, choices[:2]), (10, choices), (120, choices[:1])):
        with soundfile.SoundFile(path := scratch / "long.wav", "w", 44_100, 1) as file:
            for _ in range(minutes):
                file.write(minute)
        for preset, score in runs:
            table = scratch / f"{minutes} {preset} {score}.csv"
            cpu_s, megabytes = run_command(path, "-o", table, "--preset", preset, "--score", score)
            print(
                f"  {minutes:3} min, {preset} by {score}: {cpu_s:.1f} s of CPU,"
                f" {60 * minutes / cpu_s:.0f} x real time, {megabytes:.0f} MB"
            )


def drawing(data, scratch):
    """In the real window, on two hours: the wait for a place not seen yet, and the CPU time of a repaint."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ[HOME_VARIABLE] = str(scratch)
    from PySide6.QtWidgets import QApplication

    from workbench.gui.shell.main_window import MainWindow

    speech = soxr.resample(*soundfile.read(min(data.glob("librispeech/test/*/*.flac"))), 8000)
    soundfile.write(path := scratch / "long.wav", np.resize(speech, 7200 * 8000), 8000)
    application, window = QApplication([]), MainWindow()
    workspace, periodicity = window.workspace, window.workspace.periodicity

    def wait(condition):
        started = time.perf_counter()
        while not condition():
            application.processEvents()
            time.sleep(0.002)
        return time.perf_counter() - started

    window.showNormal()
    window.resize(1366, 730)
    workspace.settings.change(show_periodicity=True, show_pitch=False)
    workspace.open(path)
    wait(lambda: workspace.opened and not workspace.busy)
    workspace.view.show(3600, 3610)
    print(f"Until a new place is drawn: {wait(lambda: periodicity.curve.part((3600, 3610)).is_whole):.2f} s")
    periodicity.curve.values[:] = np.resize(periodicity.curve.values[:6000], len(periodicity.curve.values))
    for width_s in (3, 60, 7000):
        spent = []
        for step in range(20):
            workspace.view.show(step, step + width_s)
            started = time.thread_time()
            window.timeline.periodicity.repaint()
            spent.append(time.thread_time() - started)
        print(f"  Scrolling a view of {width_s} s: {1000 * np.median(spent):.1f} ms")
    window.shut_down()


if __name__ == "__main__":
    parts = {part.__name__: part for part in (voicing, wheezes, movement, speed, drawing)}
    for name in sys.argv[2:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(sys.argv[1]), Path(folder))
