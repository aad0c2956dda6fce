"""The head explorer: the grid of heads, and beside it what the chosen one does."""

from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QSlider,
    QSplitter,
    QTabWidget,
    QWidget,
)

from workbench.analyses.recipes.base import RATE_HZ
from workbench.core.progress import Progress
from workbench.gui.panels.wizard.attention.job_page import JobPage
from workbench.gui.panels.wizard.page import Plan
from workbench.gui.plots.chart_view import ChartView
from workbench.gui.widgets.arranging import side_by_side, stacked
from workbench.gui.widgets.choices import narrow_box
from workbench.gui.widgets.text import plain_label
from workbench.workflows.compute import Compute
from workbench.workflows.heads import survey_charts
from workbench.workflows.heads.survey import ACOUSTICS, STATISTICS, Contrast, Survey, survey_heads
from workbench.workflows.heads.token_view import USUAL_SHARE, TokenView, token_windows, view_token
from workbench.workflows.tokens.selection import select_some, task_segments

_GUIDANCE = (
    "Each head of the speech model decides which moments of a sound belong together."
    " Click one in the grid, where the ten best are numbered."
)
_OF_TREE = (
    "Time runs clockwise. Each 20 ms frame is tied to those that it shares most attention with, and each"
    " tie is a bar: the shorter, the stronger. Ties beyond the threshold are cut, and grey."
)
_OF_CORRELATION = "Pearson's r over the tokens. Heads are ranked by its size, whatever its sign."
_NO_CORRELATION = "This measure is missing, or the same in every token, so no head can follow it."
_STEPS = 100


def _row(*fields: tuple[str, QWidget]) -> QWidget:
    """A field with a title takes up the spare room."""
    row = QHBoxLayout(whole := QWidget())
    row.setContentsMargins(0, 0, 0, 0)
    for title, field in fields:
        if title:
            row.addWidget(label := QLabel(title))
            label.setBuddy(field)
        row.addWidget(field, int(bool(title)))
    return whole


def _refill(box: QComboBox, rows: list[tuple[str, object]], chosen: int = 0) -> None:
    with QSignalBlocker(box):
        box.clear()
        for text, value in rows:
            box.addItem(text, value)
        box.setCurrentIndex(chosen)


class HeadsPage(JobPage):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, "Attention heads", _GUIDANCE)
        self.survey: Survey | None = None
        self.view: TokenView | None = None
        self._stretches: list[tuple[int, int]] = []
        """The token and the window of each row of `stretch`."""
        self.first, self.second, self.statistic, self.shading = (
            narrow_box(10),
            narrow_box(10),
            narrow_box(24),
            narrow_box(24),
        )
        self.head, self.stretch = narrow_box(14), narrow_box(24)
        _refill(self.statistic, [(title, name) for name, title in STATISTICS.items()])
        measures = [(f"Correlation: {title}", name) for name, title in ACOUSTICS.items()]
        _refill(self.shading, [("Separation of the two groups", None), *measures])
        self.threshold = QSlider(Qt.Orientation.Horizontal)
        self.threshold.setMaximum(_STEPS)
        self.threshold.setValue(round(USUAL_SHARE * _STEPS))
        self.grid, self.spread, self.acoustics = ChartView(), ChartView(), ChartView()
        self.map, self.tree, self.barcode = ChartView(explorable=True), ChartView(), ChartView()
        self.tabs, self._caveat = QTabWidget(), plain_label(wrap=True, faint=True)
        self._arrange()

        for box in (self.first, self.second, self.statistic, self.shading):
            box.currentIndexChanged.connect(self._rank)
        self.head.currentIndexChanged.connect(self._draw_head)
        self.stretch.currentIndexChanged.connect(self._listen)
        self.threshold.valueChanged.connect(self._draw_tree)
        self.grid.clicked.connect(lambda _, head: self.head.setCurrentIndex(self.head.findData(head)))
        self.spread.clicked.connect(self._choose_token)

    def _arrange(self) -> None:
        save, hear = (QPushButton(text, autoDefault=False) for text in ("Save the &ranking…", "&Play"))
        save.clicked.connect(self._save)
        hear.clicked.connect(self._hear)
        both = side_by_side(self.tree, self.barcode)
        tree = stacked(
            both, _row(("Thresh&old", self.threshold)), plain_label(_OF_TREE, wrap=True, faint=True)
        )
        self.tabs.addTab(tree, "Tree and barcode")
        self.tabs.addTab(self.map, "Attention map")
        self.tabs.addTab(side_by_side(self.spread, self.acoustics), "Classes and acoustics")
        halves = QSplitter(childrenCollapsible=False)
        halves.addWidget(stacked(_row(("&Colour by", self.shading)), self.grid, self._caveat, growing=1))
        chooser = _row(("&Head", self.head), ("&Token", self.stretch), ("", hear))
        halves.addWidget(stacked(chooser, self.tabs, growing=1))
        halves.setSizes([440, 800])
        groups = _row(("&Separate", self.first), ("&from", self.second), ("b&y", self.statistic), ("", save))
        self._body = stacked(groups, halves, growing=1)
        self.column.addWidget(self._body, 1)
        self.column.addWidget(self.progress)

    def initializePage(self) -> None:
        corpus, task, features = self.plan.corpus.path, self.plan.task, self.plan.features
        only = self.plan.only

        def work(compute: Compute, progress: Progress) -> Survey:
            selection = select_some(task_segments(corpus, task, progress).keeping(only), task)
            return survey_heads(selection, features, compute, progress)

        self.survey = self.view = None
        self._body.setEnabled(False)
        self.run(f"Measure the heads for '{task.name}'", work, self._receive)

    def _receive(self, survey: Survey) -> None:
        self.survey, rows, self._stretches = survey, [], []
        for number, (token, name) in enumerate(zip(survey.tokens, survey.classes, strict=True)):
            for part, window in enumerate(token_windows(token, survey.recipe)):
                start_s = (window.first + window.margin) / RATE_HZ
                rows.append(f"{name}: {token.recording.name}" + f" at {start_s:.2f} s" * (start_s > 0))
                self._stretches.append((number, part))
        classes: list[tuple[str, object]] = [(name, name) for name in survey.class_names]
        _refill(self.first, classes)
        _refill(self.second, [("all the rest", None), *classes])
        _refill(self.stretch, [(text, None) for text in rows], -1)
        self._body.setEnabled(True)
        self._rank()
        self._choose_token(0, survey.classes.tolist().index(survey.class_names[0]))

    @property
    def contrast(self) -> Contrast:
        """A class set against itself is set against the rest."""
        first, second = self.first.currentData(), self.second.currentData()
        return Contrast(first, None if second == first else second, self.statistic.currentData())

    def _rank(self) -> None:
        """By what the grid shows."""
        survey = self.survey
        assert survey
        values, caption = survey.separations(self.contrast), survey.caveat
        if measure := self.shading.currentData():
            values = survey.correlations(self.contrast.statistic)[:, list(ACOUSTICS).index(measure)]
            caption = _NO_CORRELATION if np.isnan(values).all() else _OF_CORRELATION
        names, ranked = survey.recipe.head_names, np.argsort(-np.abs(values), kind="stable").tolist()
        figures = ["" if np.isnan(value) else f" ({value:.2f})" for value in values]
        _refill(
            self.head,
            [(f"{rank}. {names[head]}{figures[head]}", head) for rank, head in enumerate(ranked, 1)],
        )
        self._caveat.setText(caption)
        self._draw_head()

    def _draw_head(self) -> None:
        survey, head, statistic = self.survey, self.head.currentData(), self.contrast.statistic
        assert survey
        self.grid.show_chart(
            survey_charts.correlation_grid(survey, statistic, measure)
            if (measure := self.shading.currentData())
            else survey_charts.separation_grid(survey, self.contrast)
        )
        self.grid.highlight(0, [head])
        self.spread.show_chart(survey_charts.spread_chart(survey, head, statistic))
        self.acoustics.show_chart(survey_charts.correlation_chart(survey, head, statistic))
        self._draw_token(self.view)

    def _choose_token(self, _mark: int, token: int) -> None:
        self.stretch.setCurrentIndex(self._stretches.index((token, 0)))

    def _listen(self, row: int) -> None:
        survey, (number, part) = self.survey, self._stretches[row]
        assert survey
        self._draw_token(None)
        token = survey.tokens[number]
        work = partial(view_token, token, part, survey.recipe, survey.folder)
        self.run(f"Attention in {token.recording.name}", work, self._draw_token)

    def _draw_token(self, view: TokenView | None) -> None:
        self.view = view
        self.spread.highlight(0, [self._stretches[self.stretch.currentIndex()][0]] if view else [])
        self.map.show_chart(view.map_chart(self.head.currentData()) if view else None)
        self._draw_tree()

    def _draw_tree(self) -> None:
        view, head = self.view, self.head.currentData()
        chosen = head, view.threshold(head, self.threshold.value() / _STEPS) if view else 0
        self.tree.show_chart(view.tree_chart(*chosen) if view else None)
        self.barcode.show_chart(view.barcode_chart(*chosen) if view else None)

    def _hear(self) -> None:
        plan, corpus = self.plan, self.plan.workspace.corpus
        if not corpus or corpus.folder != plan.corpus.folder:
            self.complain(f"Open {plan.corpus.folder} again to hear its tokens.")
        elif self.view:
            token, (first, last, margin) = self.view.token, self.view.maps.window
            span = (first + margin) / RATE_HZ, (last - margin) / RATE_HZ
            plan.workspace.go_to(token.recording, token.tier, span, lambda: plan.play(span))

    def _save(self) -> None:
        assert self.survey
        self.save_table("heads", partial(self.survey.write_table, self.contrast))
