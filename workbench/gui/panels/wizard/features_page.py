"""What is measured on each token."""

from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QGridLayout,
    QGroupBox,
    QHBoxLayout,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)

from workbench.analyses.recipes import FEATURE_SETS, SET_DESCRIPTIONS, feature_set
from workbench.gui.panels.wizard.page import Page, Plan
from workbench.gui.widgets.parameter_form import ParameterForm
from workbench.gui.widgets.text import plain_label


class FeaturesPage(Page):
    def __init__(self, plan: Plan) -> None:
        super().__init__(
            plan, "Features", "Choose what is measured on each token. If in doubt, keep the first."
        )
        self.choices = {name: QRadioButton(name) for name in FEATURE_SETS}
        self._group, grid = QButtonGroup(self), QGridLayout()
        grid.setColumnStretch(1, 1)
        grid.setVerticalSpacing(12)
        for row, (name, choice) in enumerate(self.choices.items()):
            self._group.addButton(choice)
            grid.addWidget(choice, row, 0)
            grid.addWidget(plain_label(SET_DESCRIPTIONS[name], wrap=True), row, 1)

        recipes = {recipe.family: recipe for each in FEATURE_SETS.values() for recipe in each.recipes}
        self.forms = {
            family: ParameterForm(recipe) for family, recipe in recipes.items() if recipe.declared()
        }
        self._boxes = {family: QGroupBox(family) for family in self.forms}
        details, more = QWidget(), QCheckBox("Show the &parameters")
        row_of_forms = QHBoxLayout(details)
        row_of_forms.setContentsMargins(0, 0, 0, 0)
        for family, box in self._boxes.items():
            QVBoxLayout(box).addWidget(self.forms[family])
            row_of_forms.addWidget(box)
        self.column.addLayout(grid)
        self.column.addSpacing(12)
        self.column.addWidget(more)
        self.column.addWidget(details)
        self.column.addStretch()
        details.hide()
        more.toggled.connect(details.setVisible)
        self._group.buttonToggled.connect(self._show_forms)
        self.choices[plan.features.name].setChecked(True)

    def _families(self) -> list[str]:
        recipes = FEATURE_SETS[self._name].recipes
        return [recipe.family for recipe in recipes if recipe.family in self.forms]

    @property
    def _name(self) -> str:
        return next(name for name, choice in self.choices.items() if choice.isChecked())

    def _show_forms(self) -> None:
        for family, box in self._boxes.items():
            box.setVisible(family in self._families())

    def confirm(self) -> None:
        values = {
            f"{family}.{name}": value
            for family in self._families()
            for name, value in self.forms[family].values.items()
        }
        self.plan.features = feature_set(self._name, values)
