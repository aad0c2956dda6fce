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

from workbench.analyses.recipes.sets import ALL_SETS, SET_DESCRIPTIONS, FeatureSet
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import Parameters, Value
from workbench.gui.panels.wizard.attention.fetching import Fetcher
from workbench.gui.panels.wizard.page import Page, Plan
from workbench.gui.widgets.parameter_form import ParameterForm
from workbench.gui.widgets.text import plain_label

_FORMS_ABREAST = 2
_GUIDANCE = "Choose what is measured on each token."
_FOR_RECORDINGS = "Your classes are of whole recordings, which is what the set 'attention' is made for."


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
    def __init__(self, plan: Plan, title: str = "Features", guidance: str = _GUIDANCE) -> None:
        super().__init__(plan, title, guidance)
        self._fetcher = Fetcher(self, plan.workspace, self._move_on, self._stay)
        self._is_fetching = self._has_fetched = False
        self.choices = {name: QRadioButton(name) for name in ALL_SETS}
        offered = ALL_SETS | {plan.features.name: plan.features}
        self.sets = {name: SetForm(features) for name, features in offered.items()}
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
        self.advice = plain_label(_FOR_RECORDINGS, wrap=True, bold=True)
        self.column.addWidget(self.advice)
        self.column.addWidget(self.set_list)
        self.column.addSpacing(8)
        self.column.addWidget(self.more)
        self.column.addWidget(self.details, 1)
        self.column.addStretch()
        self.details.hide()
        self.more.toggled.connect(self.details.setVisible)
        self.choices[plan.features.name].setChecked(True)

    def initializePage(self) -> None:
        self.advice.setVisible(bool(self.plan.task.table) and self.set_name != "attention")

    def _show_form(self, name: str, is_chosen: bool) -> None:
        if is_chosen:
            self.details.setCurrentWidget(self.sets[name])

    @property
    def set_name(self) -> str:
        return next(name for name, choice in self.choices.items() if choice.isChecked())

    def confirm(self) -> None:
        self.plan.features = self.sets[self.set_name].features

    def validatePage(self) -> bool:
        """With a speech model, Next only starts looking for it, and the page moves on once it is found."""
        if self._has_fetched:
            return True
        if self._is_fetching or not super().validatePage():
            return False
        if self.plan.features.attention:
            self._is_fetching = True
            self.complain("Waiting for the speech model…")
            self._fetcher.fetch(self.plan.features)
        return not self._is_fetching

    def _move_on(self, features: FeatureSet) -> None:
        self._stay("")
        if self.wizard().currentPage() is self:
            self.plan.features, self._has_fetched = features, True
            self.wizard().next()
            self._has_fetched = False

    def _stay(self, trouble: PhonotopeError | str) -> None:
        self._is_fetching = False
        self.complain(trouble)

    def stop(self) -> None:
        super().stop()
        self._fetcher.stop()
