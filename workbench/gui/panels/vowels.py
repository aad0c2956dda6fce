"""Vowels from a few examples: which examples there are, and what came of them."""

from collections import Counter

import numpy as np
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from workbench.core.wording import counted, listed
from workbench.gui.audio.player import Player
from workbench.gui.plots.chart_or_hint import ChartOrHint
from workbench.gui.widgets.choices import narrow_box
from workbench.gui.widgets.dialogs import form
from workbench.gui.widgets.job_progress import JobProgress
from workbench.gui.widgets.parameter_form import ParameterForm
from workbench.gui.widgets.table_model import RowsModel, rows_view
from workbench.gui.widgets.text import plain_label
from workbench.gui.widgets.unsaved import after_saving
from workbench.gui.widgets.windows import resize_within_screen
from workbench.learning.vowels.recogniser import VowelSettings
from workbench.workflows.vowels.charts import least_sure, shown_rows, signature_chart
from workbench.workflows.vowels.finding import USUAL_PLACEHOLDERS
from workbench.workspace.classifying.vowels import Shown, Suggester
from workbench.workspace.jobs import Job, State
from workbench.workspace.workspace import Workspace

_GUIDANCE = (
    "In the editor, select one or two clear tokens of each vowel and press {keys}."
    " If the other vowels are labelled ? or V, just type the examples' labels."
    " Formants decide, so first set each speaker's formant ceiling in the Analysis menu."
)
_HINTS = (
    "Once vowels have been suggested, each appears here in the colour of its suggestion.",
    "A token's likeness to the nearest vowels will be shown here.",
    "How much more examples would help will be shown here.",
)
_NO_CURVE = "The learning curve needs two known tokens of most vowels. Review some, and suggest again."
_KEY = (
    "Dots are suggestions, hollow marks your examples, and names the templates. Click one to hear it and see"
    " its signature: the vowel whose line reaches furthest right is the most like it."
)
_SIDE_WIDTH = 310


class VowelsWindow(QWidget):
    review_asked = Signal()

    def __init__(self, parent: QWidget, workspace: Workspace, player: Player, mark_keys: str) -> None:
        super().__init__()
        self.setWindowTitle("Vowels from a few examples")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._workspace, self._player = workspace, player
        self.suggester = Suggester(workspace)
        self._job: Job | None = None
        self._drawn: Shown | None = None
        self._index_seen = workspace.catalogue.index
        self.model = RowsModel(self, ["Vowel", "Examples", "Suggested"], right_aligned=(1, 2))
        self.tier = QLineEdit(placeholderText="The phone tier")
        self.placeholders = QLineEdit(placeholderText="  ".join(USUAL_PLACEHOLDERS))
        self.placeholders.setToolTip("The label of vowels that have no name yet")
        self.speaker = narrow_box(10)
        self.speaker.setToolTip("Take every labelled vowel of one speaker as an example")
        self.settings, self._more = ParameterForm(VowelSettings()), QCheckBox("Show the &method's settings")
        self.suggest_button, self.review_button = QPushButton("&Suggest"), QPushButton("&Review")
        self.found, self.status = plain_label(wrap=True), plain_label(wrap=True)
        self._key, self._progress = plain_label(_KEY, wrap=True, faint=True), JobProgress()
        self.templates, self.signature, self.curve = map(ChartOrHint, _HINTS)
        self._results, self._full_size = QWidget(visible=False), parent.size() * 0.9
        self._arrange(plain_label(_GUIDANCE.format(keys=mark_keys), wrap=True))
        self._connect()
        self._refresh()
        self.resize(_SIDE_WIDTH, self._full_size.height())  # The editor stays in sight for marking.

    def _arrange(self, guidance: QWidget) -> None:
        side, buttons, charts = QWidget(), QHBoxLayout(), QGridLayout(self._results)
        charts.setContentsMargins(0, 0, 0, 0)
        side.setFixedWidth(_SIDE_WIDTH)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 6, 0)
        column.addWidget(guidance)
        column.addWidget(rows_view("Examples of each vowel", self.model, [80, 90]), 1)
        fields = form(
            ("&Examples of", self.speaker), ("&Tier", self.tier), ("&Placeholder", self.placeholders)
        )
        for widget in (self.found, fields, self._more, self.settings, self._progress):
            column.addWidget(widget)
        buttons.addWidget(self.suggest_button)
        buttons.addWidget(self.review_button)
        column.addLayout(buttons)
        self.settings.hide()
        self._progress.hide()
        charts.addWidget(self.status, 0, 0, 1, 2)
        charts.addWidget(self.templates, 1, 0, 2, 1)
        charts.addWidget(self.signature, 1, 1)
        charts.addWidget(self.curve, 2, 1)
        charts.addWidget(self._key, 3, 0, 1, 2)
        for place, stretch in enumerate((5, 4)):
            charts.setColumnStretch(place, stretch)
            charts.setRowStretch(place + 1, 1)
        whole = QHBoxLayout(self)
        whole.addWidget(side)
        whole.addWidget(self._results, 1)

    def _connect(self) -> None:
        self._more.toggled.connect(self.settings.setVisible)
        self.suggest_button.clicked.connect(self.suggest)
        self.review_button.clicked.connect(self.review_asked)
        self.templates.view.clicked.connect(self._choose)
        for field in (self.tier, self.placeholders):
            field.editingFinished.connect(self.look)
        self.speaker.activated.connect(self.look)
        self._workspace.corpus_opened.connect(self.speaker.clear, check_nargs=False, max_args=0)
        self._workspace.shelf.changed.connect(self._enable_suggesting)
        self.suggester.changed.connect(self._refresh)
        self._workspace.catalogue.indexed.connect(self._catch_up)
        self._workspace.jobs.ended.connect(self._follow_job)
        self._workspace.closing.connect(self.close, check_nargs=False)
        QShortcut(QKeySequence(QKeySequence.StandardKey.Close), self, self.close)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange:
            self._catch_up()

    def _catch_up(self) -> None:
        """The corpus is read again when the user is back from marking, and not after every mark."""
        if self.isActiveWindow() and self._workspace.catalogue.index is not self._index_seen:
            self.look()

    def look(self) -> None:
        self._index_seen = self._workspace.catalogue.index
        self.suggester.look(self.tier.text(), self.placeholders.text(), self.speaker.currentData())

    def suggest(self) -> None:
        def start() -> None:
            self.look()
            self._job = self.suggester.start(VowelSettings(**self.settings.values))
            self._progress.follow(self._job.progress)
            self.suggest_button.setText("&Stop")

        if self._job:
            self._workspace.jobs.cancel(self._job)
        else:
            after_saving(self, self._workspace.shelf, start)

    def _enable_suggesting(self) -> None:
        """Examples that are typed but not saved have not been counted."""
        tally, unsaved = self.suggester.tally, self._workspace.shelf.unsaved
        self.suggest_button.setEnabled(bool(self._job or unsaved or (tally and tally.is_enough)))

    def _follow_job(self, job: Job) -> None:
        if job is self._job:
            self._job = None
            self._progress.finish()
            self.suggest_button.setText("&Suggest")
            self.status.setText(job.outcome)
            self._unfold()
            if job.state is State.DONE:
                self.review_button.setFocus()

    def _unfold(self) -> None:
        if self._results.isHidden():
            self._results.show()
            resize_within_screen(self, self._full_size.width(), self.height())
            room = self.screen().availableGeometry()
            self.move(max(min(self.x(), room.right() - self.frameGeometry().width()), room.left()), self.y())

    def _refresh(self) -> None:
        tally, shown = self.suggester.tally, self.suggester.shown
        suggested = Counter[str]()
        if shown:
            suggested.update(shown.made.names[number] for number in shown.made.best[shown.made.wanted])
        rows = [
            [vowel, f"{count:,}" if count else "none", f"{suggested[vowel]:,}" if suggested[vowel] else ""]
            for vowel, count in (tally.examples if tally else {}).items()
        ]
        self.model.show_rows(len(rows), rows.__getitem__)
        if tally:
            unnamed = f", counting {listed(tally.placeholders)}" if tally.placeholders else ""
            lack = "" if tally.is_enough else " At least two vowels need an example."
            self.found.setText(f"The corpus has {counted(tally.tokens, 'vowel token')}{unnamed}.{lack}")
            self._offer_speakers(tally.speakers)
        else:
            self.found.setText(self.suggester.obstacle or "Looking for examples…")
        self._enable_suggesting()
        self.review_button.setEnabled(shown is not None)
        self._key.setVisible(shown is not None)
        if shown is not self._drawn:
            self._draw(shown)

    def _offer_speakers(self, speakers: list[str]) -> None:
        chosen = self.speaker.currentData()
        self.speaker.clear()
        for speaker in (None, *speakers):
            self.speaker.addItem(speaker or "Only what I mark", speaker)
        self.speaker.setCurrentIndex(max(self.speaker.findData(chosen), 0))

    def _draw(self, shown: Shown | None) -> None:
        self._drawn = shown
        if shown is None:
            self.status.clear()
            for chart, hint in zip((self.templates, self.signature, self.curve), _HINTS, strict=True):
                chart.show_hint(hint)
            return
        self.templates.show_chart(shown.templates)
        self.signature.show_chart(signature_chart(shown.made, row := least_sure(shown.made)))
        self.templates.view.highlight(0, np.flatnonzero(shown_rows(shown.made) == row))
        if shown.curve:
            self.curve.show_chart(shown.curve)
        else:
            self.curve.show_hint(_NO_CURVE)

    def _choose(self, mark: int, item: int) -> None:
        if not self._drawn:
            return
        made = self._drawn.made
        if mark < len(members := (shown_rows(made), made.examples)):
            token = made.tokens[row := int(members[mark][item])]
            self.signature.show_chart(signature_chart(made, row))
            self.templates.view.highlight(mark, [item])
            self._workspace.go_to(
                token.recording, token.tier, token.span, lambda: self._player.play(token.span)
            )
