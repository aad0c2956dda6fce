"""The top of the page, where a task is put together from its kind and that kind's fields."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QRadioButton, QVBoxLayout, QWidget

from workbench.core.errors import PhonotopeError
from workbench.gui.panels.wizard.contrast.sources import FeatureFields, SearchFields, TableFields
from workbench.gui.panels.wizard.page import Plan
from workbench.gui.widgets.choices import narrow_box
from workbench.gui.widgets.dialogs import form
from workbench.phonology.tasks import RULES, Task, search_in_words
from workbench.workspace.classifying.classes import by_features, by_searches, limited_to, without_classes


class Kind(Enum):
    LABELS = "La&bels"
    FEATURES = "Phonetic &features"
    SEARCHES = "Saved sea&rches"
    TABLE = "A table of &whole recordings"

    @classmethod
    def of(cls, task: Task) -> "Kind":
        if task.table:
            return cls.TABLE
        if task.searches is not None:
            return cls.SEARCHES
        return cls.LABELS if task.features is None else cls.FEATURES


class Chooser(QWidget):
    task_chosen = Signal(object)
    table_chosen = Signal(object, str)
    """The file, or None to look for one, and the column, or "" for the likeliest."""
    refused = Signal(object)

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._plan = plan
        self._latest: dict[Kind, Task] = {Kind.LABELS: Task("voicing")}
        """Each kind's last task, so that looking at another kind loses nothing."""
        self._on_tier = plan.task
        self.kinds = {kind: QRadioButton(kind.value) for kind in Kind}
        self.rules = QComboBox(placeholderText="My own classes")
        self.features, self.searches = FeatureFields(), SearchFields()
        self.table = TableFields(plan.corpus.folder)
        self.tiers, self.limits = QComboBox(), narrow_box(20)
        self.tiers.addItem("The phone tier", None)
        for name, rule in RULES.items():
            self.rules.addItem(rule.title, name)
        self.rules.addItem("No classes: I will make my own", "")
        self._fields = dict(
            zip(
                Kind,
                (form(("S&tart from", self.rules)), self.features, self.searches, self.table),
                strict=True,
            )
        )
        self._scope = QWidget(enabled=plan.only is None)
        self.kinds[Kind.TABLE].setEnabled(plan.only is None)
        self._arrange()

        for kind, button in self.kinds.items():
            button.clicked.connect(partial(self._switch, kind))
        self.rules.activated.connect(lambda: self._choose(self._by_rule))
        self.features.changed.connect(lambda: self._choose(self._by_features))
        self.searches.changed.connect(lambda: self._choose(self._by_searches))
        self.table.chosen.connect(self._choose_table)
        self.tiers.activated.connect(
            lambda: self._choose(lambda: replace(plan.task, tier=self.tiers.currentData()))
        )
        self.limits.activated.connect(
            lambda: self._choose(lambda: limited_to(plan.task, self.limits.currentData()))
        )

    def _arrange(self) -> None:
        kinds, scope, column = QHBoxLayout(), QHBoxLayout(self._scope), QVBoxLayout(self)
        for widget in (QLabel("Classes from"), *self.kinds.values()):
            kinds.addWidget(widget)
        kinds.setSpacing(18)
        kinds.addStretch()
        scope.addWidget(form(("T&ier", self.tiers)), 1)
        scope.addWidget(form(("Onl&y the hits of", self.limits)), 1)
        for layout in (scope, column):
            layout.setContentsMargins(0, 0, 0, 0)
        column.addLayout(kinds)
        for widget in (*self._fields.values(), self._scope):
            column.addWidget(widget)

    def fill_in(self, task: Task) -> None:
        """Show a task that was not made from these fields."""
        if task.features is not None:
            self.features.show_descriptions(list(task.features.values()))
        if task.searches is not None:
            self.searches.offer(self._plan.workspace.catalogue.settings.queries, task.searches)
        if task.table:
            self.table.file.suggest(Path(task.table))
            self.table.show_columns([], task.tier or "")
        self.follow(task)

    def follow(self, task: Task) -> None:
        self._show_kind(kind := Kind.of(task))
        self._latest[kind] = task
        if not task.table:
            self._on_tier = task
            self.offer_tiers(())
        self.rules.setCurrentIndex(self.rules.findData(task.name) if task.is_built_in else -1)
        limits = [("No search: all tokens", None), *self._plan.workspace.catalogue.settings.queries.items()]
        if task.within not in [search for _, search in limits]:
            limits.append((search_in_words(task.within or {}), task.within))
        self.limits.clear()
        for name, search in limits:
            self.limits.addItem(name, search)
        self.limits.setCurrentIndex([search for _, search in limits].index(task.within))

    def offer_tiers(self, tiers: tuple[str, ...]) -> None:
        for tier in filter(None, (*tiers, self._on_tier.tier)):
            if self.tiers.findData(tier) < 0:
                self.tiers.addItem(tier, tier)
        self.tiers.setCurrentIndex(max(self.tiers.findData(self._on_tier.tier), 0))

    def _show_kind(self, kind: Kind) -> None:
        self.kinds[kind].setChecked(True)
        for each, fields in self._fields.items():
            fields.setVisible(each is kind)
        self._scope.setVisible(kind is not Kind.TABLE)

    def _switch(self, kind: Kind) -> None:
        self._show_kind(kind)
        match kind:
            case Kind.LABELS:
                self._choose(lambda: self._scoped(self._latest[kind]))
            case Kind.FEATURES:
                self._choose(self._by_features)
            case Kind.SEARCHES:
                self.searches.offer(self._plan.workspace.catalogue.settings.queries, self.searches.ticked)
                self._choose(self._by_searches)
            case Kind.TABLE if kind in self._latest:
                self.task_chosen.emit(self._latest[kind])
            case Kind.TABLE:
                self.table_chosen.emit(None, "")

    def _scoped(self, task: Task) -> Task:
        return replace(task, tier=self._on_tier.tier, within=self._on_tier.within)

    def _by_rule(self) -> Task:
        rule = self.rules.currentData()
        return self._scoped(Task(rule) if rule else without_classes())

    def _by_features(self) -> Task:
        return by_features(self._on_tier, self.features.descriptions)

    def _by_searches(self) -> Task:
        return by_searches(self._on_tier, self.searches.ticked)

    def _choose(self, make: Callable[[], Task]) -> None:
        try:
            self.task_chosen.emit(make())
        except PhonotopeError as error:
            self.refused.emit(error)

    def _choose_table(self, column: str) -> None:
        try:
            self.table_chosen.emit(self.table.file.path, column)
        except PhonotopeError as error:
            self.refused.emit(error)
