"""What is measured on each token. All that the page shows comes from the sets' declarations."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QGridLayout,
    QGroupBox,
    QRadioButton,
    QScrollArea,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from workbench.analyses.recipes import FEATURE_SETS, SET_DESCRIPTIONS, FeatureSet
from workbench.core.parameters import Parameters, Value
from workbench.gui.panels.wizard.page import Page, Plan
from workbench.gui.widgets.parameter_form import ParameterForm
from workbench.gui.widgets.text import plain_label

_FORMS_ABREAST = 2


class SetForm(QScrollArea):
    """The parameters of one set, a box for each recipe that has any."""

    def __init__(self, features: FeatureSet) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._features = features
        self.forms: dict[str, ParameterForm] = {}
        self._grid = QGridLayout(body := QWidget())
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        for column in range(_FORMS_ABREAST):
            self._grid.setColumnStretch(column, 1)
        for recipe in features.recipes:
            if recipe.declared():
                self.add(recipe.family, recipe)
        self.setWidget(body)

    def add(self, family: str, parameters: Parameters, names: Iterable[str] | None = None) -> None:
        self._grid.addWidget(box := QGroupBox(family), *divmod(len(self.forms), _FORMS_ABREAST))
        self.forms[family] = ParameterForm(parameters, names)
        QVBoxLayout(box).addWidget(self.forms[family])

    @property
    def values(self) -> dict[str, Value]:
        forms = self.forms.items()
        return {f"{family}.{name}": value for family, form in forms for name, value in form.values.items()}

    @property
    def features(self) -> FeatureSet:
        return self._features.with_parameters(self.values)


class FeaturesPage(Page):
    def __init__(self, plan: Plan) -> None:
        super().__init__(
            plan, "Features", "Choose what is measured on each token. If in doubt, keep the first."
        )
        self.choices = {name: QRadioButton(name) for name in FEATURE_SETS}
        self.sets = {name: SetForm(features) for name, features in FEATURE_SETS.items()}
        self.set_list, self.details = QWidget(), QStackedWidget()
        grid = QGridLayout(self.set_list)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(1, 1)
        grid.setVerticalSpacing(10)
        for row, (name, choice) in enumerate(self.choices.items()):
            grid.addWidget(choice, row, 0)
            grid.addWidget(plain_label(SET_DESCRIPTIONS[name], wrap=True), row, 1)
            self.details.addWidget(self.sets[name])
            choice.toggled.connect(partial(self._show_form, name))
        self.more = QCheckBox("Show the &parameters and variants")
        self.column.addWidget(self.set_list)
        self.column.addSpacing(8)
        self.column.addWidget(self.more)
        self.column.addWidget(self.details, 1)
        self.column.addStretch()
        self.details.hide()
        self.more.toggled.connect(self.details.setVisible)
        self.choices[plan.features.name].setChecked(True)

    def _show_form(self, name: str, is_chosen: bool) -> None:
        if is_chosen:
            self.details.setCurrentWidget(self.sets[name])

    @property
    def set_name(self) -> str:
        return next(name for name, choice in self.choices.items() if choice.isChecked())

    def confirm(self) -> None:
        self.plan.features = self.sets[self.set_name].features
