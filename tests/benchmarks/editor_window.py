"""Drives the real window on one recording, in a process of its own, and prints the timings as JSON."""

import json
import math
import sys
import time
from pathlib import Path
from statistics import median

import psutil
from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from workbench.analyses.recipes.sets import FEATURE_SETS
from workbench.gui.panels.timeline.tiers import ROW_HEIGHT
from workbench.gui.shell.application import MainWindow, start_application
from workbench.phonology.tasks import Task
from workbench.workflows.classifiers.design import Design
from workbench.workspace.classifying.applying import start_annotating
from workbench.workspace.classifying.training import Trainer

FRAMES = 120
FRAME_S = 1 / 60
PLAIN, CONTROL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier


class Driver:
    def __init__(self):
        self.window = MainWindow()
        self.workspace, self.timeline = self.window.workspace, self.window.timeline
        self.window.show()
        self.stalls_ms, self._stage, self._last_beat = {}, None, 0
        self._heart = QTimer(self.window, interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._heart.timeout.connect(self._beat)
        self._heart.start()
        self.pause(0.5)

    def _beat(self):
        now, before = time.perf_counter(), self._last_beat
        self._last_beat = now
        if self._stage:
            self.stalls_ms[self._stage] = max(self.stalls_ms.get(self._stage, 0), 1000 * (now - before))

    def stage(self, name):
        self._beat()
        self._stage = name

    def pause(self, seconds):
        loop = QEventLoop()
        QTimer.singleShot(max(round(seconds * 1000), 1), loop.quit)
        loop.exec()

    def wait(self, condition):
        while not condition():
            self.pause(0.003)

    def settle(self):
        self.wait(lambda: not self.workspace.busy)

    def frames_ms(self, act):
        """The median time from an input event to the end of its painting, at 60 events a second."""
        times = []
        for frame in range(FRAMES):
            started = time.perf_counter()
            act(frame)
            QApplication.processEvents()
            times.append(time.perf_counter() - started)
            self.pause(FRAME_S - times[-1])
        return 1000 * median(times)

    def wheel(self, angle, modifier):
        lane = self.timeline.spectrogram
        at = QPointF(lane.rect().center())
        event = QWheelEvent(
            at,
            at,
            QPoint(),
            QPoint(0, angle),
            Qt.MouseButton.NoButton,
            modifier,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(lane, event)

    def look_at_middle(self, width_s):
        middle_s = sum(self.workspace.view.extent) / 2
        self.workspace.view.show(middle_s - width_s / 2, middle_s + width_s / 2)

    def pan(self, width_s):
        self.look_at_middle(width_s)
        return self.frames_ms(lambda frame: self.wheel(24 if frame // 30 % 2 else -24, PLAIN))

    def zoom(self):
        """From the whole recording down to 20 ms, and out again."""
        view = self.workspace.view
        view.show(*view.extent)
        angle = round(120 * math.log(0.02 / view.width_s, 0.8) / (FRAMES / 2))
        return self.frames_ms(lambda frame: self.wheel(angle if frame < FRAMES / 2 else -angle, CONTROL))

    def drag(self):
        self.look_at_middle(2)
        lane, words = self.timeline.tiers, self.workspace.editor.annotation.tiers[0].items
        grip = QPoint(round(lane.x_of(words[len(words) // 2].start)), ROW_HEIGHT // 2 + 5)
        QTest.mousePress(lane, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier, grip)
        taken = self.frames_ms(lambda frame: QTest.mouseMove(lane, grip + QPoint(5 + frame % 10, 0)))
        QTest.mouseRelease(lane, Qt.MouseButton.LeftButton)
        assert self.workspace.editor.document.is_unsaved
        return taken


def measure(sound):
    driver = Driver()
    workspace, pictures, found = driver.workspace, driver.workspace.pictures, {}
    driver.stage("opening")
    started = time.perf_counter()
    workspace.open(sound)
    driver.wait(lambda: pictures.spectrogram and pictures.waveform and workspace.editor.tier)
    driver.window.repaint()
    found["First view (s)"] = time.perf_counter() - started
    driver.settle()
    workspace.editor.select(workspace.editor.tier.items[9])
    driver.settle()

    found["Memory once open, with the workers (MB)"] = memory_with_workers_mb()

    driver.stage("moving about")
    found["Pan a 2 s view (ms a frame)"] = driver.pan(2)
    found["Pan a view of half the recording (ms a frame)"] = driver.pan(workspace.view.extent[1] / 2)
    found["Zoom (ms a frame)"] = driver.zoom()
    driver.stage("editing and saving")
    found["Drag a boundary (ms a frame)"] = driver.drag()
    found["Type a letter (ms)"] = driver.frames_ms(lambda _: QTest.keyClick(driver.timeline.label, "a"))
    workspace.shelf.save_all()
    driver.settle()
    found["Peak memory of the window's process (MB)"] = peak_memory_mb()
    found["Memory after all this, with the workers (MB)"] = memory_with_workers_mb()

    driver.stage("training and applying")
    jobs = workspace.jobs
    trainer = Trainer(jobs, workspace.post)
    trainer.trained.connect(lambda model: start_annotating(workspace, model, None, False, corpus=sound))
    trainer.start(sound, Task("voicing"), Design(FEATURE_SETS["auto"]))
    during = []
    while jobs.running:
        during.append(driver.pan(2))
    driver.wait(lambda: len(workspace.editor.annotation.tiers) == 3)
    found["Pan during a corpus job (ms a frame)"] = median(during)
    driver.stage(None)
    driver.window.shut_down()
    return found | {f"Longest stall, {stage} (ms)": stall for stage, stall in driver.stalls_ms.items()}


def memory_with_workers_mb():
    """Shared pages count once."""
    return sum(each.memory_full_info().pss for each in (psutil.Process(), *psutil.Process().children())) / 1e6


def peak_memory_mb():
    """From /proc, as getrusage would count the peak of the process that started this one."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def main():
    start_application()
    print(json.dumps(measure(Path(sys.argv[1]))))
