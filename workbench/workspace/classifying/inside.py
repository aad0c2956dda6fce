"""The look inside a model: the page on show, for the selected token and the open corpus."""

from collections.abc import Callable
from functools import lru_cache, partial

from psygnal import Signal

from workbench.analyses import worker
from workbench.core.errors import PhonotopeError
from workbench.core.wording import counted
from workbench.workflows.inside.features import FeaturesPage, Sampling
from workbench.workflows.inside.filters import FiltersPage
from workbench.workflows.inside.page import Exhibit, Page, Sample, Scene
from workbench.workflows.inside.specimen import Specimen
from workbench.workflows.shapes.stretches import Stretch
from workbench.workspace.background import Latest
from workbench.workspace.jobs import AwaitedJob, Job
from workbench.workspace.own_worker import OwnWorker
from workbench.workspace.workspace import Workspace

_REMEMBERED = 64
"""Drawn pages, so that going back and forth through a training is instant."""


class Inspector:
    changed = Signal()
    opened = Signal()

    def __init__(self, workspace: Workspace, page: Page) -> None:
        self.page = page
        self.specimen: Specimen | None = None
        self.sample: Sample | None = None
        self.exhibits: list[Exhibit] = []
        self.obstacle = ""
        """Why some or all of the page is not shown."""
        self.awaited = AwaitedJob(workspace.jobs, self._give_up)
        self._workspace, self._thread = workspace, Latest(workspace.post, self._fail)
        self._reader = Latest(workspace.post, self._refuse)
        self._sampling: Sampling | None = None
        self._worker = OwnWorker(partial(worker.prepare, "cpu"))
        self._drawn = lru_cache(_REMEMBERED)(self._draw)
        workspace.view.selected.connect(self._follow_selection)
        workspace.recording_opened.connect(self._follow_selection)
        workspace.corpus_opened.connect(self.measure_again)

    @property
    def is_drawing(self) -> bool:
        return self._thread.busy or self._reader.busy

    @property
    def busy(self) -> bool:
        return self.is_drawing or self.awaited.job is not None

    def open(self, read: Callable[[], Specimen]) -> None:
        """If that fails, what is on show stays."""

        def receive(specimen: Specimen) -> None:
            self._drawn.cache_clear()
            self._thread.drop()
            self.specimen, self.exhibits = specimen, []
            self.opened.emit()
            self._advance()

        self._reader.ask(lambda _: read(), receive)

    def show_page(self, page: Page) -> None:
        """While only its controls change, the last exhibits stay until the new ones come."""
        if type(page) is not type(self.page):
            self._thread.drop()
            self.exhibits = []
        self.page = page
        self._advance()

    def measure_again(self) -> None:
        self._forget_sample()
        self._advance()

    def put_away(self) -> None:
        self._reader.drop()
        self._thread.drop()
        self._forget_sample()
        self._drawn.cache_clear()
        self.specimen, self.exhibits, self.obstacle = None, [], ""

    def _follow_selection(self) -> None:
        if isinstance(self.page, FiltersPage):
            self._advance()

    def _advance(self) -> None:
        if not self.specimen:
            return
        page, workspace, scene = self.page, self._workspace, Scene(self.specimen, call=self._worker.call)
        if isinstance(page, FeaturesPage) and workspace.corpus:
            self._measure(page.sampling(self.specimen, workspace.corpus.path))
            scene = scene._replace(sample=self.sample)
        elif self.awaited.job:
            self._forget_sample()
        if isinstance(page, FiltersPage) and (opened := workspace.opened) and workspace.view.has_selection:
            stretch = Stretch(opened.recording.sound, workspace.view.selection, opened.channel)
            scene = scene._replace(stretch=stretch)
        if not self.awaited.job:
            self._thread.ask(lambda _: self._drawn(page, scene), self._show)
        self.changed.emit()

    @staticmethod
    def _draw(page: Page, scene: Scene) -> tuple[list[Exhibit], str]:
        """A selection that the network cannot take leaves its filters on show."""
        try:
            return page.draw(scene), ""
        except PhonotopeError as error:
            if not scene.stretch:
                raise
            return page.draw(scene._replace(stretch=None)), str(error)

    def _show(self, drawn: tuple[list[Exhibit], str]) -> None:
        self.exhibits, self.obstacle = drawn
        self.changed.emit()

    def _measure(self, sampling: Sampling) -> None:
        def receive(sample: Sample) -> None:
            self.sample = sample
            self._advance()

        if sampling != self._sampling:
            self._forget_sample()
            self._thread.drop()
            self._sampling, self.exhibits, self.obstacle = sampling, [], ""
            self.awaited.start(
                "Look inside: measure the features",
                sampling.take,
                lambda sample: f"Measured {counted(len(sample.values), 'token')} for the map of features.",
                receive,
            )

    def _forget_sample(self) -> None:
        self._sampling = self.sample = None
        self.awaited.drop()

    def _give_up(self, job: Job) -> None:
        self._sampling = None
        self._fail(PhonotopeError(f"{job.outcome} Update tries again."))

    def _fail(self, error: PhonotopeError) -> None:
        self._show(([], str(error)))

    def _refuse(self, error: PhonotopeError) -> None:
        self._show((self.exhibits, str(error)))

    def close(self) -> None:
        self._worker.close()
        self._thread.close()
        self._reader.close()
