"""Drives the real window over the example corpus, and prints how long each picture took to arrive."""

import time
from bisect import bisect_left
from functools import cache

import numpy as np
import psutil
from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtTest import QTest

from tests.benchmarks.editor_window import FRAME_S, Driver
from workbench.analyses.shapes.shape import LOOPS, Bar
from workbench.gui.panels.timeline.tiers import ROW_HEIGHT
from workbench.gui.shell.application import start_application
from workbench.workflows.example import example_corpus

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def clocks():
    """The wall's, and the CPU time of the window and its workers, which other programs do not stretch."""
    return np.array([time.perf_counter(), sum(map(time.clock_gettime, cpu_clocks()))])


@cache
def cpu_clocks():
    """As Linux names them."""
    return [~each.pid << 3 | 2 for each in (psutil.Process(), *psutil.Process().children())]


class Stopwatch(QObject):
    """Times each input until the screen has its shape or a later one, so a skipped frame counts as late."""

    def __init__(self, driver):
        super().__init__()
        self._probe, self._inputs, self._frames = driver.workspace.shape, [], []
        driver.window.docks.cloud.plot.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint and (span := self._probe.span):
            # The timer fires once every widget has been painted and the window flushed.
            QTimer.singleShot(0, lambda: self._frames.append((clocks(), sum(span) / 2)))
        return False

    def note(self, started, middle_s):
        self._inputs.append((started, middle_s))

    def delays_ms(self):
        """The middles only rise within one run."""
        middles = [middle for _, middle in self._frames]
        places = [(started, bisect_left(middles, middle - 1e-9)) for started, middle in self._inputs]
        return [1000 * (self._frames[at][0] - started) for started, at in places if at < len(middles)]

    def restart(self):
        self._inputs, self._frames = [], []


def phones(driver):
    return [item for item in driver.workspace.editor.tier.items if item.label]


def clicking(driver, watch):
    lane, delays = driver.timeline.tiers, []
    for phone in phones(driver):
        middle_s = (phone.start + phone.end) / 2
        driver.workspace.view.show(middle_s - 0.5, middle_s + 0.5)
        driver.settle()
        driver.pause(0.02)
        watch.restart()
        watch.note(clocks(), middle_s)
        QTest.mouseClick(lane, LEFT, PLAIN, QPoint(round(lane.x_of(middle_s)), round(1.6 * ROW_HEIGHT)))
        driver.wait(watch.delays_ms)
        delays += watch.delays_ms()
    return delays


def dragging(driver, watch):
    """Over the waveform, from the start of every third phone until 40 to 160 ms are selected."""
    lane, view, delays = driver.timeline.waveform, driver.workspace.view, []
    for phone in phones(driver)[::3]:
        view.show(phone.start - 0.3, phone.start + 0.7)
        driver.settle()
        QTest.mousePress(lane, LEFT, PLAIN, QPoint(round(lane.x_of(phone.start)), 20))
        watch.restart()
        for length_s in np.linspace(0.04, 0.16, 20):
            started, point = clocks(), QPoint(round(lane.x_of(phone.start + length_s)), 20)
            QTest.mouseMove(lane, point)
            watch.note(started, sum(view.selection) / 2)
            driver.pause(FRAME_S - (clocks() - started)[0])
        QTest.mouseRelease(lane, LEFT, PLAIN, point)
        driver.settle()
        driver.pause(0.05)
        delays += watch.delays_ms()
    return delays


def playing(driver, watch):
    player, view = driver.window.player, driver.workspace.view
    view.select(0, 0)
    view.show(*view.extent)
    driver.settle()
    watch.restart()

    def heard():
        if player.position_s and 0.1 < player.position_s < view.extent[1] - 0.1:
            watch.note(clocks(), player.position_s)

    player.moved.connect(heard)
    player.play(view.extent)
    driver.wait(lambda: not player.is_playing)
    player.moved.disconnect(heard)
    return watch.delays_ms()


def choosing_bars(driver):
    workspace, delays = driver.workspace, []
    for phone in phones(driver)[::3]:
        workspace.editor.select(phone)
        driver.settle()
        for rank in range(min(3, len(workspace.shape.finding.h1))):
            started = clocks()
            workspace.marks.choose_bar(Bar(LOOPS, rank))
            driver.wait(lambda: workspace.marks.loop.finding is not None)
            driver.window.docks.cloud.plot.repaint()
            delays.append(1000 * (clocks() - started))
    return delays


def report(what, delays):
    figures = np.percentile(delays, [50, 95], axis=0).T.ravel() if delays else []
    print(f"| {what} | {len(delays)} | {' | '.join(f'{each:.0f}' for each in figures)} |", flush=True)


def main():
    start_application()
    driver = Driver()
    driver.window.resize(1366, 768)
    driver.workspace.open(example_corpus)
    driver.wait(lambda: driver.workspace.shape.finding)
    driver.settle()
    driver._heart.stop()  # It watches for stalls, at a cost.
    watch = Stopwatch(driver)
    print("| From | Times | Median (ms) | 95% (ms) | CPU, median | CPU, 95% |\n" + "|---" * 6 + "|")
    report("A click on a phone", clicking(driver, watch))
    report("A move of the mouse in a drag", dragging(driver, watch))
    report("A move of the playback cursor", playing(driver, watch))
    report("A click on a bar, to its loop", choosing_bars(driver))
    driver.workspace.marks.set_scale_share(0.6)
    report("A move in a drag, with edges drawn", dragging(driver, watch))
    driver.window.shut_down()
