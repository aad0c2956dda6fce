"""The corpus's tokens of most similar shape. The first search is a job, and later ones answer at once."""

from functools import partial

from psygnal import Signal

from workbench.analyses import worker
from workbench.corpus.roles import find_tiers, phone_tier_names, speaker_and_role
from workbench.workflows.shapes.similar import Match, ShapeLibrary, Wanted, build_library
from workbench.workspace.jobs import Job, State
from workbench.workspace.probe import Probe
from workbench.workspace.shapes.shown import ShownShape, shown_shape
from workbench.workspace.workspace import Workspace

_MATCHES = 50


class SimilarShapes:
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        self.wanted: ShownShape | None = None
        self.other_speakers = False
        self.library: ShapeLibrary | None = None
        self.job: Job | None = None
        """That which makes the library, or last did."""
        self.matches = workspace.adopt(Probe[list[Match]](workspace.post))
        self._workspace = workspace
        self._made_from: object = None
        self.matches.changed.connect(self.changed)
        workspace.jobs.ended.connect(self.changed)
        workspace.corpus_opened.connect(self._forget)

    def find_like_shown(self) -> None:
        workspace = self._workspace
        assert workspace.corpus
        self.wanted, tier = shown_shape(workspace), self._tier()
        # The index is replaced whenever a file changes.
        made_from = workspace.catalogue.index, tier
        if made_from != self._made_from or not (self.job and self.job.state in (State.RUNNING, State.DONE)):
            self._drop_library()
            self._made_from = made_from
            self.job = workspace.jobs.start(
                "Find every token's shape",
                partial(build_library, workspace.corpus.path, tier),
                lambda library: f"{len(library.tokens):,} shapes are ready to be searched.",
                self._adopt_library,
            )
        self._search()

    def keep_to_other_speakers(self, only_others: bool) -> None:
        self.other_speakers = only_others
        self._search()

    def _tier(self) -> str | None:
        """A word is compared with words. None is the phone tier, whatever each file calls it."""
        editor, settings = self._workspace.editor, self._workspace.catalogue.settings
        phones = find_tiers(editor.annotation.tiers, phone_tier_names(settings)).values()
        is_other = self.wanted and self.wanted.token and self.wanted.token.label
        if editor.tier and self._workspace.view.tier not in phones and (is_other or not phones):
            return speaker_and_role(editor.tier.name)[1]
        return None

    def _adopt_library(self, library: ShapeLibrary) -> None:
        self.library = library
        self._search()

    def _search(self) -> None:
        self.matches.clear()
        if self.library and self.wanted:
            samples, token = self.wanted.shape.samples, self.wanted.token
            wanted = (
                Wanted(samples, token.recording.name, token.span, token.speaker) if token else Wanted(samples)
            )
            search = partial(self._workspace.shape.call, worker.find_nearest)
            work = partial(
                self.library.most_similar, wanted, _MATCHES, other_speakers=self.other_speakers, search=search
            )
            self.matches.ask(work, work)
        self.changed.emit()

    def _drop_library(self) -> None:
        if self.job:
            self._workspace.jobs.drop(self.job)
        self.library = self.job = self._made_from = None

    def _forget(self) -> None:
        self.wanted = None
        self._drop_library()
        self._search()
