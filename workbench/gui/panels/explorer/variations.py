"""The three fundamental variations: made by sliders, or measured in the selection."""

from dataclasses import asdict

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QRadioButton, QVBoxLayout, QWidget

from workbench.acoustics.generator import AUDIBLE_RATE_HZ, Tone
from workbench.gui.audio.player import Player
from workbench.gui.plots.chart_or_hint import ChartOrHint
from workbench.gui.widgets.sliders import Sliders
from workbench.gui.widgets.text import plain_label
from workbench.workflows.exploring.variations import signal_chart, trend_chart, variations_in_words
from workbench.workspace.shapes.exploring import Explorer
from workbench.workspace.workspace import Workspace

_LISTEN_TIP = "The same ramps over one second. A moving average line can be seen, but not heard."


class VariationsPanel(QWidget):
    def __init__(self, workspace: Workspace, explorer: Explorer, player: Player) -> None:
        super().__init__()
        self._shape, self._explorer, self._player = workspace.shape, explorer, player
        self.of_selection, self.of_tone = QRadioButton("The selection"), QRadioButton("A generated signal")
        self.sliders = Sliders({name: Tone.number(name) for name in Tone.declared()})
        self.listen = QPushButton("Listen")
        self.listen.setCheckable(True)
        self.listen.setToolTip(_LISTEN_TIP)
        self.reset = QPushButton("Plain cosine")
        self.plot = ChartOrHint(
            "Select a vowel to measure its three variations, or move a slider to make them."
        )
        self.verdict = plain_label(wrap=True)
        self._lay_out()
        self.setFocusProxy(self.sliders)
        self.of_selection.clicked.connect(explorer.show_selection)
        self.of_tone.clicked.connect(self._generate)
        self.sliders.moved.connect(self._generate)
        self.reset.clicked.connect(self._reset)
        self.listen.clicked.connect(self._listen)
        player.state_changed.connect(self._follow_player)
        explorer.source_changed.connect(self._follow_source)
        explorer.trends.changed.connect(self._present_trends)
        workspace.shape.changed.connect(self._present_loops)

    def _lay_out(self) -> None:
        sources, buttons, controls, shown = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(), QVBoxLayout()
        sources.addWidget(self.of_selection)
        sources.addWidget(self.of_tone)
        buttons.addWidget(self.listen)
        buttons.addWidget(self.reset)
        controls.setSpacing(4)
        controls.addLayout(sources)
        controls.addWidget(self.sliders)
        controls.addLayout(buttons)
        controls.addStretch()
        shown.setSpacing(2)
        shown.addWidget(self.plot, 1)
        shown.addWidget(self.verdict)
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 4, 4, 4)
        row.addLayout(controls, 1)
        row.addLayout(shown, 2)

    def _generate(self) -> None:
        self._explorer.show_tone(Tone(**self.sliders.values))

    def _reset(self) -> None:
        self.sliders.show_values(asdict(Tone()))
        self._generate()

    def _listen(self, is_wanted: bool) -> None:
        self._player.stop()
        if is_wanted:
            self._generate()
            self._player.play_blocks(self._explorer.tone_blocks(), AUDIBLE_RATE_HZ)
            self.listen.setChecked(self._player.is_playing)

    def _follow_player(self) -> None:
        if not self._player.is_playing:
            self.listen.setChecked(False)

    def _stop_listening(self) -> None:
        if self.listen.isChecked():
            self._player.stop()

    def _follow_source(self) -> None:
        if not self.isVisible():
            return
        explorer = self._explorer
        (self.of_tone if explorer.shows_tone else self.of_selection).setChecked(True)
        explorer.ask_trends()
        if explorer.shows_tone:
            self.plot.show_chart(signal_chart(explorer.tone.samples()))
            self._present_loops()
        else:
            self._stop_listening()
            self._present_trends()

    def _present_trends(self) -> None:
        if self._explorer.shows_tone:
            return
        trends = self._explorer.trends.finding
        self.verdict.clear()
        if trends and trends.variations:
            self.plot.show_chart(trend_chart(trends.samples, trends.variations))
            self.verdict.setText(variations_in_words(trends.variations))
        elif trends:
            self.plot.show_hint(trends.obstacle)
        else:
            self.plot.explain(self._explorer.trends)

    def _present_loops(self) -> None:
        if self._explorer.shows_tone and (shape := self._shape.finding):
            longest, second, *_ = *(death - birth for birth, death in shape.h1[:2]), 0, 0
            lesson = (
                "Two tones that never fall into step wind round a torus, which has two loops."
                if self._explorer.tone.second_tone
                else "Each variation blurs the circle in its own way."
            )
            self.verdict.setText(f"The longest loop lives {longest:.4f}, the next {second:.4f}. {lesson}")

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_source()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop_listening()
