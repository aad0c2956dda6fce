"""The day's work through the real window's menus and buttons, from the choice until the answer is shown."""

import json
import sys
import time
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWizard

from tests.benchmarks.daily.material import PATTERN, STRETCH, Material
from tests.benchmarks.editor_window import Driver
from workbench.gui.shell.application import start_application
from workbench.workspace.jobs import State

QUIET_S = 0.05
PATIENCE_S = 900


class Day(Driver):
    def __init__(self, material):
        super().__init__()
        self.material = material
        self.workspace.jobs.ended.connect(self._stop_at_failure)

    def _stop_at_failure(self, job):
        if job.state is State.FAILED:
            sys.exit(f"{job.title}: {job.outcome}")

    def wait(self, condition):
        deadline = time.perf_counter() + PATIENCE_S
        super().wait(lambda: condition() or time.perf_counter() > deadline)
        assert time.perf_counter() < deadline

    def finish(self):
        """One answer may ask the next question, so the window must stay idle for a moment."""
        idle_since = time.perf_counter()
        while time.perf_counter() - idle_since < QUIET_S:
            self.pause(0.003)
            if self.workspace.busy or self.workspace.jobs.running:
                idle_since = time.perf_counter()

    def open(self, path):
        self.workspace.open(path)
        self.finish()

    def choose(self, title):
        self.window.commands.refresh()
        self.window.commands[title].trigger()

    def shown(self, kind):
        return [each for each in QApplication.allWidgets() if isinstance(each, kind) and each.isVisible()]

    def button(self, text):
        named = (
            each for each in self.shown(QAbstractButton) if each.text().replace("&", "").startswith(text)
        )
        return next((each for each in named if each.isEnabled() and each.window() is not self.window), None)

    def push(self, *texts):
        for text in texts:
            self.wait(lambda text=text: self.button(text))
            self.button(text).click()

    def close_others(self):
        for wizard in self.shown(QWizard):
            wizard.done(0)
        for other in QApplication.topLevelWidgets():
            if other is not self.window and other.isVisible():
                other.close()
        self.finish()

    def other_window(self, name):
        def find():
            return next(
                (each for each in QApplication.topLevelWidgets() if type(each).__name__ == name), None
            )

        self.wait(lambda: find() and find().isVisible())
        return find()

    def align(self):
        self.choose("Align the corpus with its transcripts…")
        self.push("Align")

    def compare(self):
        self.choose("Compare two annotations…")
        dialog = self.other_window("CompareDialog")
        dialog.others.field.setText(str(self.material.transcribed))
        dialog.accept()

    def check(self):
        self.choose("Check the corpus")

    def search(self):
        self.choose("Search the corpus")
        field = self.window.docks.search.focusWidget()
        QTest.keyClicks(field, PATTERN)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.wait(lambda: self.workspace.searcher.hits)

    def measure(self):
        self.choose("Measure…")
        self.push("Measure")

    def atlas(self):
        self.choose("Atlas of the corpus")
        tabs = self.other_window("AtlasWindow").tabs
        for page in range(tabs.count()):
            tabs.setCurrentIndex(page)
            self.finish()

    def similar(self):
        self.workspace.view.select(*STRETCH)
        self.finish()
        self.choose("Find similar shapes")

    def features(self):
        self.choose("Export features…")
        self.push("Next", "Next", "Export")

    def train(self):
        """Until the result can be saved. The leaderboard goes on filling."""
        self.choose("Train a classifier…")
        self.push("Next", "Next")
        [wizard] = self.shown(QWizard)
        self.wait(lambda: wizard.plan.model)
        wizard.done(0)

    def evaluate(self):
        self.choose("Evaluate the built-in voicing model")

    def annotate(self):
        self.choose("Apply the built-in voicing model…")
        self.push("Apply")

    def review(self):
        self.choose("Review the predictions")

    def vowels(self):
        self.choose("Suggest vowels from a few examples…")
        self.push("Suggest")

    def track(self):
        self.choose("Make a tier of the periodic stretches")


def timings(material, features):
    day, seconds, opened = Day(material), {}, None
    for name in features:
        path = {"align": material.transcribed, "track": material.joined}.get(name, material.corpus)
        if path != opened:
            day.open(opened := path)
        day.stage(name)
        started = time.perf_counter()
        getattr(day, name)()
        day.finish()
        seconds[name] = time.perf_counter() - started - QUIET_S
        day.stage(None)
        day.close_others()
    day.window.shut_down()
    return {name: [taken, day.stalls_ms[name]] for name, taken in seconds.items()}


def main():
    start_application()
    print(json.dumps(timings(Material(Path(sys.argv[1])), sys.argv[2:])))
