"""What the parameter explorer and the signal generator are looking at."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from psygnal import Signal

from workbench.acoustics.generator import AUDIBLE_RATE_HZ, Tone
from workbench.analyses.exploring import worker
from workbench.analyses.exploring.recipes import SweepRecipe
from workbench.analyses.exploring.worker import Repetition, Source, Stretch, Trends
from workbench.analyses.shapes.shape import ChosenEmbedding
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.workflows.compute import Compute
from workbench.workflows.exploring.sweeping import Sweep, sweep_tokens
from workbench.workflows.exploring.variations import export_variations
from workbench.workflows.features.exporting import Export
from workbench.workflows.tokens.choosing import choose_tokens
from workbench.workflows.writing.tables import check_table
from workbench.workspace.jobs import Job
from workbench.workspace.own_worker import OwnWorker
from workbench.workspace.probe import Probe
from workbench.workspace.recording.listening import Blocks, sample_blocks
from workbench.workspace.workspace import Workspace

ChooseTokens = Callable[[Progress], Sequence[Token]]

_SIGNAL_NAME = "Generated signal"
_PAUSE_S = 0.25


class Explorer:
    """Panels ask it only while they are in sight, so that nothing is computed for a hidden one."""

    source_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        self.tone = Tone()
        self.recipe = SweepRecipe()
        self.repetition = workspace.adopt(Probe[Repetition](workspace.post))
        self.sweep = workspace.adopt(Probe[Sweep](workspace.post))
        self.trends = workspace.adopt(Probe[Trends](workspace.post))
        self.source: Source | None = None
        """The selection, or the tone while the cloud shows it."""
        self._workspace, self._shape = workspace, workspace.shape
        self._tone_embedding: ChosenEmbedding | None = None
        self._worker = OwnWorker()
        for signal in (workspace.view.selected, workspace.recording_opened, workspace.shape.changed):
            signal.connect(self._follow)
        workspace.closing.connect(self._worker.close)
        self._follow()

    @property
    def shows_tone(self) -> bool:
        return self._shape.signal_name == _SIGNAL_NAME

    @property
    def embedding(self) -> ChosenEmbedding | None:
        """None while it is automatic."""
        return self._tone_embedding if self.shows_tone else self._shape.embedding

    def choose_embedding(self, embedding: ChosenEmbedding | None) -> None:
        """The tone has its own, as one that suits speech would not suit it."""
        if self.shows_tone:
            self._tone_embedding = embedding
            self.show_tone(self.tone)
        else:
            self._shape.choose_embedding(embedding)

    def choose_skip(self, skip: int) -> None:
        """For the heat map."""
        self.recipe = replace(self.recipe, skip=skip)

    def show_tone(self, tone: Tone) -> None:
        self.tone = tone
        embedding = self._tone_embedding or ChosenEmbedding(*tone.embedding)
        self._shape.show_signal(tone.samples(), _SIGNAL_NAME, embedding)
        self._follow()

    def show_selection(self) -> None:
        self._shape.show_selection()
        self._follow()

    def tone_blocks(self) -> Blocks:
        """The tone again and again, each time as the sliders then stand."""
        pause = np.zeros(round(_PAUSE_S * AUDIBLE_RATE_HZ), np.float32)
        while True:
            yield from sample_blocks(np.concatenate([self.tone.audible(), pause]), loop=False)

    def ask_repetition(self) -> None:
        if source := self.source:
            self.repetition.ask(source, partial(self._worker.call, worker.find_repetition, source))
        else:
            self.repetition.clear()

    def ask_sweep(self) -> None:
        if not (source := self.source):
            self.sweep.clear()
            return
        recipe = self.recipe
        self.sweep.ask(
            (source, recipe),
            lambda: Sweep.of_signal(
                source, recipe, *self._worker.call(worker.find_lifetimes, source, recipe)
            ),
        )

    def ask_trends(self) -> None:
        if isinstance(source := self.source, Stretch):
            self.trends.ask(source, partial(self._worker.call, worker.find_trends, source))
        else:
            self.trends.clear()

    def class_sweep(self, subject: str, choose: ChooseTokens) -> Callable[[Compute, Progress], Sweep]:
        """Work for a job."""
        recipe = self.recipe
        return lambda compute, progress: sweep_tokens(choose(progress), subject, recipe, compute, progress)

    def _follow(self) -> None:
        opened, view = self._workspace.opened, self._workspace.view
        source: Source | None = None
        if self.shows_tone:
            source = self.tone
        elif opened and view.has_selection:
            source = Stretch(opened.recording.sound, opened.channel, view.selection)
        if source != self.source:
            self.source = source
            self.source_changed.emit()


def start_exporting_variations(workspace: Workspace, corpus: Path, table: Path) -> Job:
    def work(compute: Compute, progress: Progress) -> Export:
        check_table(table)
        return export_variations(choose_tokens(corpus, None, None, progress), table, compute, progress)

    return workspace.jobs.start(
        "Three variations", work, lambda export: export.summary(table), folder=table.parent
    )
