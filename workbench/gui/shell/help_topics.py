"""Which page of the manual explains which part of the window."""

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QDockWidget, QWidget, QWizard

START = "index.md"

TOPICS = {
    "panels.atlas": "atlas.md",
    "panels.banks": "banks.md",
    "panels.barcode": "shapes.md#reading-a-barcode",
    "panels.check": "corpus.md#checking",
    "panels.cloud": "shapes.md#reading-a-cloud",
    "panels.comparison": "comparing.md",
    "panels.corpus": "corpus.md",
    "panels.explorer": "exploring.md#parameter-explorer",
    "panels.explorer.variations": "exploring.md#signal-generator",
    "panels.inside": "inside.md",
    "panels.ipa_palette": "editor.md#editing",
    "panels.jobs": "computing.md",
    "panels.manual": START,
    "panels.next_step": "alignment.md",
    "panels.pins": "shapes.md#comparing-tokens",
    "panels.review": "review.md#review",
    "panels.search": "corpus.md#searching",
    "panels.similar": "shapes.md#comparing-tokens",
    "panels.spectral_slice": "editor.md#seeing",
    "panels.timeline": "editor.md",
    "panels.timeline.periodicity": "periodicity.md",
    "panels.tour": "shapes.md",
    "panels.vowels": "vowels.md",
    "panels.welcome": "first-steps.md",
    "panels.wizard": "wizard.md",
    "panels.wizard.attention": "attention.md#exploring-the-heads",
    "panels.wizard.attention.compared_page": "attention.md#verifying-speakers",
    "panels.wizard.attention.verification_page": "attention.md#verifying-speakers",
    "panels.wizard.contrast": "wizard.md#choosing-a-contrast",
    "panels.wizard.features_page": "classifiers.md#feature-sets",
    "panels.wizard.learner_page": "classifiers.md#feature-sets",
    "panels.wizard.results": "classifiers.md#reading-the-results",
    "panels.wizard.results_page": "classifiers.md#reading-the-results",
    "shell.dialogs.aligning": "alignment.md",
    "shell.dialogs.command_list": "editor.md#keys",
    "shell.dialogs.comparing": "comparing.md",
    "shell.dialogs.converting": "files.md#converting",
    "shell.dialogs.fault": "troubleshooting.md",
    "shell.dialogs.measuring": "measurement.md",
    "shell.dialogs.movement": "periodicity.md#movement",
    "shell.dialogs.recording": "editor.md#hearing-and-recording",
    "shell.dialogs.settings": "editor.md#seeing",
    "shell.dialogs.settings.PreferencesDialog": "computing.md",
    "shell.dialogs.speakers": "corpus.md#speakers-and-tiers",
    "shell.dialogs.tracking": "periodicity.md#scores",
    "shell.dialogs.versions": "editor.md#no-lost-work",
}
"""By a widget's package, module or class. Naming them imports nothing, so the window starts no later."""


def topic_named(name: str) -> str | None:
    """The most specific one wins."""
    while name and name not in TOPICS:
        name = name.rpartition(".")[0]
    return TOPICS.get(name)


def topic_of(widget: QWidget | None) -> str:
    """That of the widget, or of the nearest one around it that has a topic."""
    while widget is not None:
        if topic := _own_topic(_content(widget)) or _own_topic(widget):
            return topic
        widget = widget.parentWidget()
    return START


def current_topic() -> str:
    """That of the panel with the keyboard."""
    window = QApplication.activeWindow()
    topic = topic_of(QApplication.focusWidget() or window)
    if window and topic == TOPICS["panels.timeline"]:
        # A click on a plot leaves the keyboard with the timeline, so there the pointer counts for more.
        pointed_at = topic_of(window.childAt(window.mapFromGlobal(QCursor.pos())))
        return topic if pointed_at == START else pointed_at
    return topic


def _own_topic(widget: QWidget) -> str | None:
    kind = type(widget)
    return topic_named(f"{kind.__module__}.{kind.__name__}".removeprefix("workbench.gui."))


def _content(widget: QWidget) -> QWidget:
    """A wizard's buttons and a dock's title lie outside what they belong to."""
    if isinstance(widget, QWizard):
        return widget.currentPage() or widget
    return widget.widget() or widget if isinstance(widget, QDockWidget) else widget
