"""The pages put together. A wizard is a window of its own, so the editor stays in reach.

Each imports only its own pages, as those with charts take a while to load.
"""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget, QWizard

from workbench.gui.panels.wizard.page import Page, Plan
from workbench.gui.widgets.dialogs import ask_choice
from workbench.gui.widgets.windows import resize_within_screen

DONE = "&Done"
"""Ends a wizard whose last page only shows something."""


class Wizard(QWizard):
    def __init__(
        self, parent: QWidget, plan: Plan, title: str, finish: str, kinds: list[Callable[[Plan], Page]]
    ) -> None:
        super().__init__(parent)
        self.plan = plan
        self.pages = [kind(plan) for kind in kinds]
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"{title}: {plan.corpus.path.name}" + (", hits only" if plan.only else ""))
        self.setWizardStyle(QWizard.WizardStyle.ClassicStyle)
        self.setOptions(QWizard.WizardOption.NoBackButtonOnStartPage)
        self.setOption(QWizard.WizardOption.NoCancelButtonOnLastPage, finish == DONE)
        self.setButtonText(QWizard.WizardButton.FinishButton, finish)
        self.setButtonText(QWizard.WizardButton.CancelButton, "Close")
        for step, page in enumerate(self.pages, 1):
            if len(self.pages) > 1:
                page.setTitle(f"{page.title()} (step {step} of {len(self.pages)})")
            self.addPage(page)
        back = self.button(QWizard.WizardButton.BackButton)
        back.clicked.disconnect()  # `back` is not virtual, so it cannot be overridden.
        back.clicked.connect(self._go_back)
        plan.workspace.closing.connect(self.stop)
        self.currentIdChanged.connect(self._give_the_page_the_keyboard)
        resize_within_screen(self, *((980, 670) if len(self.pages) > 1 else (760, 340)))

    def _give_the_page_the_keyboard(self) -> None:
        """While Next is disabled, Qt leaves the focus on the page before, and later moves it to Back."""
        page, focus = self.currentPage(), self.focusWidget()
        if page and not page.isComplete() and not (focus and page.isAncestorOf(focus)):
            page.setFocus()

    def _go_back(self) -> None:
        page = self.pages[self.currentId()]
        if self._may_stop_training("Going back") and (not page.owns_model or self._may_discard_model()):
            self.back()

    def _may_stop_training(self, action: str) -> bool:
        if self.plan.model or not any(page.is_training for page in self.pages):
            return True
        question = f"{action} stops the training. What was measured is remembered."
        return ask_choice(self, question, "Keep training", "Stop it") == "Stop it"

    def _may_discard_model(self) -> bool:
        from workbench.gui.panels.wizard.output_pages import SavePage

        if not self.plan.model or self.plan.model is self.plan.saved_model:
            return True
        answer = ask_choice(self, "The model that you trained is not saved.", "Save it…", "Discard it")
        if answer == "Save it…":
            self.setCurrentId([type(page) for page in self.pages].index(SavePage))
        return answer == "Discard it"

    def reject(self) -> None:
        if self._may_stop_training("Closing") and self._may_discard_model():
            super().reject()

    def done(self, result: int) -> None:
        super().done(result)
        if not self.isVisible():  # A page may have refused to finish.
            self.stop()

    def stop(self) -> None:
        while self.pages:
            self.pages.pop().stop()


def training_wizard(parent: QWidget, plan: Plan) -> Wizard:
    from workbench.gui.panels.wizard.contrast.page import TokensPage
    from workbench.gui.panels.wizard.learner_page import LearnerPage
    from workbench.gui.panels.wizard.output_pages import ApplyPage, SavePage
    from workbench.gui.panels.wizard.results_page import ResultsPage

    return Wizard(
        parent,
        plan,
        "Train a classifier",
        "&Apply",
        [TokensPage, LearnerPage, ResultsPage, SavePage, ApplyPage],
    )


def applying_wizard(parent: QWidget, plan: Plan) -> Wizard:
    from workbench.gui.panels.wizard.output_pages import ApplyPage

    return Wizard(parent, plan, "Apply a model", "&Apply", [ApplyPage])


def export_wizard(parent: QWidget, plan: Plan) -> Wizard:
    from workbench.gui.panels.wizard.contrast.page import TokensPage
    from workbench.gui.panels.wizard.features_page import FeaturesPage
    from workbench.gui.panels.wizard.output_pages import TablePage

    return Wizard(parent, plan, "Export features", "&Export", [TokensPage, FeaturesPage, TablePage])
