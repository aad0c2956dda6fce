"""Marking examples of vowels, and suggesting the rest as a job of the window."""

from collections import Counter
from typing import NamedTuple

from psygnal import Signal

from workbench.core.changes import Edit
from workbench.core.charts import Chart
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.corpus.roles import find_tiers, phone_tier_names, speaker_and_role
from workbench.learning.vowels.recogniser import VowelSettings
from workbench.phonology.phones import is_pause
from workbench.phonology.tasks import plain_label
from workbench.workflows.compute import Compute
from workbench.workflows.review.withdrawing import Application
from workbench.workflows.vowels.charts import curve_chart, templates_chart
from workbench.workflows.vowels.finding import USUAL_PLACEHOLDERS, Found, Question, find_vowels, marking
from workbench.workflows.vowels.suggesting import MODEL, Suggestions, suggest, write_suggestions
from workbench.workspace.background import Latest
from workbench.workspace.classifying.reviewing import is_of_review
from workbench.workspace.editing.lookup import place_at
from workbench.workspace.jobs import Job
from workbench.workspace.workspace import Workspace


class Marker:
    """For the interval that is selected now."""

    def __init__(self, workspace: Workspace) -> None:
        editor = workspace.editor
        tier, tiers = editor.selected_tier()[1], editor.annotation.tiers
        if is_of_review(tier):  # It stands for the phones above it.
            speaker = speaker_and_role(tier.name)[0]
            number = find_tiers(tiers, phone_tier_names(workspace.catalogue.settings)).get(speaker)
            tier = tier if number is None else tiers[number]
        place = place_at(tier, sum(workspace.view.selection) / 2) if tier.kind == "interval" else None
        if not (editor.document and place) or is_pause(place.item.label):
            raise PhonotopeError(
                "Select a vowel's interval first. It needs a label, if only a question mark."
            )
        self._workspace, self._document, self._tier, self._item = workspace, editor.document, tier, place.item

    @property
    def suggestion(self) -> str:
        label = plain_label(self._item.label)
        return "" if label in USUAL_PLACEHOLDERS else label

    def mark(self, vowel: str) -> None:
        """An empty name takes the mark away. It is saved at once, unless other edits are waiting."""
        document, vowel, span = self._document, plain_label(vowel), (self._item.start, self._item.end)
        was_saved = not document.is_unsaved
        if changes := marking(document.annotation, self._tier.name, span, vowel):
            document.edit(Edit("mark an example", changes))
        if was_saved:
            self._workspace.shelf.save(document)


class Tally(NamedTuple):
    tokens: int
    placeholders: list[str]
    examples: dict[str, int]
    """How many each vowel has, with those that have none."""
    speakers: list[str]
    """Those who have labelled vowels."""

    @classmethod
    def of(cls, found: Found) -> "Tally":
        counts = dict.fromkeys(found.without_example, 0) | Counter(found.examples.values())
        return cls(
            len(found.tokens),
            found.placeholders,
            dict(sorted(counts.items())),
            sorted({token.speaker for token in found.labelled}),
        )

    @property
    def is_enough(self) -> bool:
        return sum(count > 0 for count in self.examples.values()) > 1


class Shown(NamedTuple):
    made: Suggestions
    summary: str
    templates: Chart
    curve: Chart | None


class Suggester:
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        self.question = Question()
        self.tally: Tally | None = None
        self.shown: Shown | None = None
        self.obstacle = ""
        """Why the vowels could not be found."""
        self._workspace = workspace
        self._finder = workspace.adopt(Latest(workspace.post, self._fail))
        workspace.corpus_opened.connect(self._forget)

    def look(self, tier: str, placeholders: str, speaker: str | None) -> None:
        """Count the examples in the saved files. All labelled vowels of `speaker` are some."""
        if corpus := self._workspace.corpus:
            question = self.question = Question(
                tier.strip() or None, tuple(placeholders.split()), speakers=(speaker,) if speaker else ()
            )
            self._finder.drop()
            self._finder.ask(lambda stop: Tally.of(find_vowels(corpus.path, question, stop)), self._count)

    def start(self, settings: VowelSettings) -> Job:
        workspace, question, application = self._workspace, self.question, Application(MODEL)
        assert workspace.corpus
        path = workspace.corpus.path
        workspace.shelf.applications.append(application)

        def work(compute: Compute, progress: Progress) -> Shown:
            made = suggest(find_vowels(path, question, progress), settings, compute, progress)
            curve = made.curve(progress)
            written = write_suggestions(made, None, progress, application)
            summary = f"{made.summary} {written.summary}" if written.renamed else made.summary
            return Shown(made, summary, templates_chart(made), curve_chart(curve) if curve else None)

        def receive(shown: Shown) -> None:
            workspace.shelf.follow_predictions()
            if workspace.corpus and workspace.corpus.path == path:
                self.shown = shown
                self.changed.emit()

        return workspace.jobs.start("Suggest vowels", work, lambda shown: shown.summary, receive)

    def _count(self, tally: Tally) -> None:
        self.tally, self.obstacle = tally, ""
        self.changed.emit()

    def _fail(self, error: PhonotopeError) -> None:
        self.tally, self.obstacle = None, str(error)
        self.changed.emit()

    def _forget(self) -> None:
        self._finder.drop()
        self.tally, self.shown, self.obstacle = None, None, ""
        self.changed.emit()
