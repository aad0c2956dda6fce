"""A saved model's results, in its validation or on the open corpus."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from workbench.gui.panels.wizard.page import Plan
from workbench.gui.panels.wizard.results.report_button import ReportButton
from workbench.gui.panels.wizard.results.view import AssessmentView
from workbench.gui.widgets.dialogs import Dialog
from workbench.gui.widgets.windows import resize_within_screen
from workbench.workflows.classifiers.assessment import Assessment
from workbench.workspace.classifying.evaluating import start_evaluating


def evaluate_and_show(window: QWidget, plan: Plan) -> None:
    assert plan.model
    start_evaluating(plan.workspace.jobs, plan.corpus.path, plan.model, partial(show_results, window, plan))


def show_results(window: QWidget, plan: Plan, evaluation: Assessment | None = None) -> None:
    """Those of an evaluation, or else of the model's own validation."""
    model = plan.model
    assert model
    plan, where = (
        replace(plan, task=model.task),
        f"on {plan.corpus.path.name}" if evaluation else "in validation",
    )
    dialog = Dialog(
        window, f"'{model.task.name}' {where}", AssessmentView(plan, evaluation or model.validation)
    )
    dialog.buttons.addButton(
        ReportButton(plan, lambda: model, evaluation), QDialogButtonBox.ButtonRole.ActionRole
    )
    resize_within_screen(dialog, 940, 580)
    dialog.show()
