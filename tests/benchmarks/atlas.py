"""How fluid the atlas is at 100,000 tokens: `python -m tests.benchmarks.atlas CORPUS`.

The corpus's recordings are linked to until there are enough tokens, so they are measured once and then come
from the cache. A little noise keeps the copies' points apart. Times are the process's CPU time, up to the
end of painting. The peer is pyqtgraph's own scatter plot of the same points, at the same size.
"""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import numpy as np

from workbench.core.folders import HOME_VARIABLE
from workbench.core.progress import Progress
from workbench.formats.figures import FIGURE_KINDS, figure_bytes
from workbench.workflows.atlas.page import Side
from workbench.workflows.atlas.pages import PAGES
from workbench.workflows.atlas.survey import Source, open_survey
from workbench.workflows.compute import Compute

TOKENS = 100_000


def report(name: str, act: Callable[[], object], repeats: int = 15) -> None:
    times = []
    for _ in range(repeats):
        started = time.process_time()
        act()
        times.append(time.process_time() - started)
    print(f"{name:48} {1000 * np.median(times):8.1f} ms", flush=True)


def enlarged(corpus: Path, folder: Path) -> Source:
    copies = -(-TOKENS // len(open_survey(Source("", corpus), Progress())))
    for copy in range(copies):
        for speaker in filter(Path.is_dir, corpus.iterdir()):
            shutil.copytree(speaker.resolve(), folder / f"{speaker.name}-{copy}", copy_function=os.symlink)
    return Source("Benchmark", folder)


def time_the_window(plate, other_colours) -> None:
    import pyqtgraph as pg
    from PySide6.QtCore import QPoint, QPointF, Qt
    from PySide6.QtGui import QWheelEvent
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from workbench.core.charts.palette import PALETTE
    from workbench.gui.panels.atlas.plates import PlateGrid
    from workbench.gui.shell.theme import dress

    application, left = QApplication([]), Qt.MouseButton.LeftButton
    dress(application)
    grid = PlateGrid()
    grid.resize(1100, 520)
    grid.show()
    plates, turns = cycle([plate, other_colours]), cycle([120, -120])

    def painted(act: Callable[[], object]) -> Callable[[], object]:
        return lambda: (act(), application.processEvents(), application.processEvents())

    def wheel(viewport) -> None:
        at, plain = QPointF(500, 250), Qt.KeyboardModifier.NoModifier
        turn = QPoint(0, next(turns))
        event = QWheelEvent(at, at, QPoint(), turn, Qt.MouseButton.NoButton, plain, Qt.NoScrollPhase, False)
        application.sendEvent(viewport, event)

    report("Show a chart", painted(lambda: grid.show_plates([next(plates)])))
    viewport = grid.views[0].canvas.viewport()
    report("Zoom a step", painted(lambda: wheel(viewport)), 16)
    ring = [QPoint(int(500 + 300 * np.cos(a)), int(250 + 150 * np.sin(a))) for a in np.linspace(0, 6.2, 60)]
    around = cycle(ring)
    report("Hover", painted(lambda: QTest.mouseMove(viewport, next(around))), 60)
    QTest.mousePress(viewport, left, pos=ring[0])
    report("Drag the lasso", painted(lambda: QTest.mouseMove(viewport, next(around))), 60)
    grid.chosen.connect(lambda _, rows, __: print(f"  ({len(rows):,} tokens inside)"))
    report("Close the lasso", painted(lambda: QTest.mouseRelease(viewport, left, pos=ring[-1])), 1)
    report("Hover, with those chosen", painted(lambda: QTest.mouseMove(viewport, next(around))), 60)
    grid.close()

    points, peer = plate.chart.marks[0], pg.PlotWidget()
    peer.resize(1100, 520)
    peer.show()
    brushes = np.array(list(map(pg.mkBrush, PALETTE)))[points.groups.codes % len(PALETTE)]
    peer.addItem(dots := pg.ScatterPlotItem(pen=None, size=2.5))
    report("pyqtgraph: show", painted(lambda: dots.setData(points.x, points.y, brush=brushes)), 3)
    report("pyqtgraph: zoom a step", painted(lambda: wheel(peer.viewport())), 6)
    peer.close()


def main(corpus: Path, scratch: Path) -> None:
    os.environ.setdefault(HOME_VARIABLE, str(scratch / "home"))
    source, progress, random = enlarged(corpus, scratch / "corpus"), Progress(), np.random.default_rng(0)
    survey = open_survey(source, progress).taking(np.arange(TOKENS))
    report("Read the tokens again", lambda: open_survey(source, progress), 3)
    shown = {}
    with Compute(jobs=1) as compute:
        for page in PAGES:
            if page.name not in ("loops", "map", "vowels", "profiles", "transitions"):
                continue
            measured = None
            if measurement := page.measurement:
                measured = measurement.take(survey, compute, progress)
                report(
                    f"{page.title}: from the cache",
                    lambda m=measurement: m.take(survey, compute, progress),
                    1,
                )
            if isinstance(measured, np.ndarray):
                measured += 0.05 * random.standard_normal(measured.shape, np.float32)
            sides = [Side(survey, measured)]
            report(f"{page.title}: work out the chart", lambda p=page, s=sides: p.draw(s, progress), 3)
            if page.name == "map":
                shown = {by: replace(page, colour=by).draw(sides, progress)[0] for by in ("class", "phone")}
    time_the_window(*shown.values())
    for kind in FIGURE_KINDS:
        report(f"Export as {kind}", lambda kind=kind: figure_bytes(shown["class"].chart, kind), 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(temporary))
