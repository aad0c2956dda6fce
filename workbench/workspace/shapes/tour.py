"""A guided tour of the example corpus: why a nasal is a loop, and [s] a ball."""

from pathlib import Path
from typing import NamedTuple

from psygnal import Signal

from workbench.analyses.shapes.shape import LOOPS, Bar
from workbench.core.tokens import Span
from workbench.workflows.example import FIRST_PHONE, FIRST_STRETCH, example_corpus, first_recording
from workbench.workspace.workspace import Workspace

_M, _S, _VOWEL = FIRST_PHONE, (3.69, 3.82), (3.46, 3.62)


class Step(NamedTuple):
    title: str
    text: str
    task: str
    """What to try."""
    selection: Span
    visible: Span
    point: int | None = None
    scale_share: float = 0
    shows_loop: bool = False
    plays: Span | None = None
    """What Listen plays, if not the selection."""


def _close_up(span: Span) -> Span:
    return span[0] - 0.01, span[1] + 0.01


STEPS = (
    Step(
        "Sounds have shapes",
        "This is the [m] of “made”. On the right, the same 100 ms are drawn as a cloud of points, and the"
        " points make a loop.\n\nIn five minutes you will know why, and why [s] makes none.",
        "Press Listen, then drag the cloud to turn it.",
        _M,
        FIRST_STRETCH,
        plays=(3.36, 4.25),
    ),
    Step(
        "A point is a snippet",
        "Each point stands for a snippet of the waveform, like the one marked now. Snippets that look"
        " alike become points that lie close together.\n\nThe colour tells when each starts.",
        "Move the mouse over the cloud, and watch the snippet move in the waveform.",
        _M,
        _close_up(_M),
        point=20,
    ),
    Step(
        "Why a nasal is a loop",
        "Slide the snippet along, and it changes little by little. But the vocal folds repeat themselves."
        " After one period the snippet looks as it did before, so its point is back where it began.\n\n"
        "Every period is one more lap of the same track.",
        "Move the mouse slowly along the start of the waveform: the marked point goes round and round.",
        _M,
        _close_up(_M),
        point=20,
    ),
    Step(
        "Join the dots",
        "To find a loop, join all points that are nearer than some distance: the scale.\n\nAt a small scale"
        " the points are separate pieces. Then they close into a ring. Much later, edges cross the hole"
        " and fill it in.",
        "Drag the Scale slider under the barcode from one end to the other.",
        _M,
        _close_up(_M),
        scale_share=0.55,
    ),
    Step(
        "Read the barcode",
        "Each orange bar is one loop, from the scale at which it closes to the scale at which it is filled"
        " in.\n\nA long bar is a wide, clean hole. Short bars are chance gaps between points."
        " This [m] has just one long bar.",
        "Click the long bar, then a short one, to see each loop in the cloud.",
        _M,
        _close_up(_M),
        shows_loop=True,
    ),
    Step(
        "Why [s] is a ball",
        "This is the [s] of “still”. Turbulence never repeats, so no snippet looks like an earlier one."
        " The path never comes back on itself. It jumps about until it has filled a ball.",
        "Turn the cloud: there is no hole from any side.",
        _S,
        _close_up(_S),
    ),
    Step(
        "A ball has only short bars",
        "There are many small gaps in a ball, and each is filled in almost as soon as it closes.\n\nSo the"
        " longest orange bar tells voicing from noise, with no need to find the pitch.",
        "Drag the Scale slider: loops come and go, and none lasts.",
        _S,
        _close_up(_S),
    ),
    Step(
        "A vowel is a thicker loop",
        "The vowel of “made” repeats too. But its formants put ripples in every period, and as they glide"
        " the laps drift apart. Its loop closes at a larger scale, so its bar starts later.\n\nA nasal is"
        " the cleanest loop because the nose damps all but its lowest harmonics.",
        "Drag over the sound: the cloud follows as you go.",
        _VOWEL,
        _close_up(_VOWEL),
    ),
    Step(
        "Watch it speak",
        "While sound plays, the cloud follows the cursor: a loop opens with each voiced sound, and"
        " collapses into a ball at [s].\n\nThe shape is that of the sound, not of the label. A devoiced"
        " [z] is a ball.",
        "Choose a slow speed in the toolbar, and press Listen.",
        _M,
        FIRST_STRETCH,
        plays=(2.49, 5.83),
    ),
    Step(
        "Your turn",
        "Pin, under the cloud, keeps shapes side by side and measures how far apart they are. Find similar"
        " looks through the corpus for the same shape.\n\nAll this works on your own recordings too.",
        "Pin this [m], then click [s] in the phone tier and pin that.",
        _M,
        FIRST_STRETCH,
    ),
)


class Tour:
    moved = Signal()
    arrived = Signal()
    """The example is open at the step's place."""

    def __init__(self, workspace: Workspace) -> None:
        self.place = 0
        self._workspace = workspace
        self._unmarked: Step | None = None
        self._awaits_example = False
        self._left: tuple[Path, Path | None] | None = None
        workspace.shape.changed.connect(self._mark)
        workspace.recording_opened.connect(self._arrive)

    @property
    def step(self) -> Step:
        return STEPS[self.place]

    def start(self) -> None:
        corpus, chosen = self._workspace.corpus, self._workspace.chosen
        if corpus and not first_recording(corpus):
            self._left = corpus.path, chosen.sound if chosen else None
        self.go(0)

    def finish(self) -> None:
        """Go back to the folder that was open before, if one was."""
        self._workspace.marks.clear()
        if left := self._left:
            self._left = None
            self._workspace.open(*left)

    def go(self, place: int) -> None:
        """Whatever the user has done meanwhile, the step's own scene is set up."""
        self.place, workspace = place, self._workspace
        self.moved.emit()
        if workspace.corpus and first_recording(workspace.corpus):
            self._visit()
        else:
            self._awaits_example = True
            workspace.open(example_corpus)

    def _arrive(self) -> None:
        if self._awaits_example:
            self._awaits_example = False
            self._workspace.post(self._visit)

    def _visit(self) -> None:
        workspace = self._workspace
        if workspace.corpus and (recording := first_recording(workspace.corpus)):
            workspace.go_to(recording, "phones", self.step.selection, self._arrange)

    def _arrange(self) -> None:
        self._workspace.view.show(*self.step.visible)
        self._workspace.shape.choose_embedding(None)
        self._workspace.shape.show_selection()
        self.arrived.emit()
        self._unmarked = self.step
        self._mark()

    def _mark(self) -> None:
        """Once the step's shape has arrived."""
        probe, marks = self._workspace.shape, self._workspace.marks
        if (step := self._unmarked) and probe.finding and probe.span == step.selection and not probe.busy:
            self._unmarked = None
            marks.choose_bar(Bar(LOOPS, 0) if step.shows_loop and len(probe.finding.h1) else None)
            marks.set_scale_share(step.scale_share)
            marks.point_at(step.point)
