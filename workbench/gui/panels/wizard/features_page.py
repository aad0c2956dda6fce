"""What is measured on each token. All that the page shows comes from the sets' declarations."""

from functools import partial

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
        self.forms = {each.family: ParameterForm(each) for each in features.recipes if each.declared()}
        grid = QGridLayout(body := QWidget())
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (family, form) in enumerate(self.forms.items()):
            QVBoxLayout(box := QGroupBox(family)).addWidget(form)
            grid.addWidget(box, *divmod(place, _FORMS_ABREAST))
        for column in range(_FORMS_ABREAST):
            grid.setColumnStretch(column, 1)
        grid.setRowStretch(grid.rowCount(), 1)
        self.setWidget(body)

    @property
    def features(self) -> FeatureSet:
        forms = self.forms.items()
        return self._features.with_parameters(
            {f"{family}.{name}": value for family, form in forms for name, value in form.values.items()}
        )


class FeaturesPage(Page):
    def __init__(self, plan: Plan) -> None:
        super().__init__(
            plan, "Features", "Choose what is measured on each token. If in doubt, keep the first."
        )
        self.choices = {name: QRadioButton(name) for name in FEATURE_SETS}
        self.sets = {name: SetForm(features) for name, features in FEATURE_SETS.items()}
        grid, details = QGridLayout(), QStackedWidget()
        grid.setColumnStretch(1, 1)
        grid.setVerticalSpacing(10)
        for row, (name, choice) in enumerate(self.choices.items()):
            grid.addWidget(choice, row, 0)
            grid.addWidget(plain_label(SET_DESCRIPTIONS[name], wrap=True), row, 1)
            details.addWidget(self.sets[name])
            choice.toggled.connect(partial(self._show_form, details, name))
        more = QCheckBox("Show the &parameters and variants")
        self.column.addLayout(grid)
        self.column.addSpacing(8)
        self.column.addWidget(more)
        self.column.addWidget(details, 1)
        self.column.addStretch()
        details.hide()
        more.toggled.connect(details.setVisible)
        self.choices[plan.features.name].setChecked(True)

    def _show_form(self, details: QStackedWidget, name: str, is_chosen: bool) -> None:
        if is_chosen:
            details.setCurrentWidget(self.sets[name])

    def confirm(self) -> None:
        name = next(name for name, choice in self.choices.items() if choice.isChecked())
        self.plan.features = self.sets[name].features
