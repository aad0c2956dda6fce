"""The pages put together."""

from dataclasses import replace

from PySide6.QtWidgets import QFormLayout, QWidget

from workbench.analyses.recipes.sets import ALL_SETS
from workbench.gui.panels.wizard.attention.compared_page import ComparedPage
from workbench.gui.panels.wizard.attention.heads_page import HeadsPage
from workbench.gui.panels.wizard.attention.verification_page import VerificationPage
from workbench.gui.panels.wizard.contrast.page import TokensPage
from workbench.gui.panels.wizard.features_page import FeaturesPage
from workbench.gui.panels.wizard.page import Plan
from workbench.gui.panels.wizard.wizards import DONE, Wizard
from workbench.gui.widgets.windows import resize_within_screen
from workbench.workflows.classifiers.verifying import set_for_voices

_EXPLORER_SIZE = (1300, 760)


def _speech_model_page(plan: Plan) -> FeaturesPage:
    page = FeaturesPage(plan, "Speech model", "Choose whose heads to explore. If in doubt, keep this one.")
    page.more.setChecked(True)
    page.set_list.hide()
    page.more.hide()
    form = page.sets["attention"].forms["attention"]
    rows = form.layout()
    assert isinstance(rows, QFormLayout)
    for of_classifiers_only in (*form.choices.values(), *form.switches.values()):
        rows.setRowVisible(of_classifiers_only, False)
    return page


def heads_wizard(parent: QWidget, plan: Plan) -> Wizard:
    """With a plan that has its speech model already, as after training, it opens on the heads."""
    if plan.features.attention:
        wizard = Wizard(parent, replace(plan, model=None), "Explore the heads", DONE, [HeadsPage])
    else:
        plan.features = ALL_SETS["attention"]
        wizard = Wizard(parent, plan, "Explore the heads", DONE, [TokensPage, _speech_model_page, HeadsPage])
    resize_within_screen(wizard, *_EXPLORER_SIZE)
    return wizard


def verifying_wizard(parent: QWidget, plan: Plan) -> Wizard:
    plan.features = set_for_voices()
    return Wizard(parent, plan, "Verify speakers", DONE, [ComparedPage, FeaturesPage, VerificationPage])
