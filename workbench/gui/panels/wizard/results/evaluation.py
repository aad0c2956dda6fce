"""A saved model's results on the open corpus."""

from dataclasses import replace

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from workbench.gui.panels.wizard.page import Plan
from workbench.gui.panels.wizard.results.report_button import ReportButton
from workbench.gui.panels.wizard.results.view import AssessmentView
from workbench.gui.widgets.dialogs import Dialog
from workbench.workflows.classifiers.assessment import Assessment
from workbench.workspace.classifying.evaluating import start_evaluating


def evaluate_and_show(window: QWidget, plan: Plan) -> None:
    model = plan.model
    assert model
    plan = replace(plan, task=model.task)

    def show(assessment: Assessment) -> None:
        dialog = Dialog(
            window, f"'{model.task.name}' on {plan.corpus.path.name}", AssessmentView(plan, assessment)
        )
        report = ReportButton(plan, lambda: model, assessment)
        dialog.buttons.addButton(report, QDialogButtonBox.ButtonRole.ActionRole)
        dialog.resize(940, 580)
        dialog.show()

    start_evaluating(plan.workspace.jobs, plan.corpus.path, model, show)
