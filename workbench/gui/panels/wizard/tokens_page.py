"""Which labels count, and the class of each."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QHeaderView, QPushButton, QTreeWidget, QTreeWidgetItem

from workbench.core.errors import PhonotopeError, Problem
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.gui.panels.wizard.page import Page, Plan
from workbench.gui.widgets.dialogs import ask_file_to_open, ask_file_to_write, form, show_lines
from workbench.gui.widgets.tables import text_table
from workbench.gui.widgets.text import named, plain_label
from workbench.phonology.tasks import RULES, Task
from workbench.workflows.outputs import writing_output
from workbench.workflows.selection import open_task, task_bytes
from workbench.workspace.background import Latest
from workbench.workspace.classes import LabelCensus

_MOST_ROWS = 2000
_LEFT_OUT = "(left out)"


class TokensPage(Page):
    def __init__(self, plan: Plan) -> None:
        super().__init__(
            plan,
            "Tokens and classes",
            "Choose what to tell apart. For classes of your own, select labels and give them a class.",
        )
        self.census: LabelCensus | None = None
        self.reader = Latest(plan.workspace.post, self.complain)
        self._problems: list[Problem] = []
        self.tasks, self.tiers = QComboBox(), QComboBox()
        self.tiers.addItem("The phone tier", None)
        self.tiers.setEnabled(plan.only is None)
        for name, rule in RULES.items():
            self.tasks.addItem(rule.title, name)
        self.tasks.setPlaceholderText("My own classes")
        self.table = text_table("Labels", ["Label", "Tokens", "Class"], QHeaderView.ResizeMode.Stretch)
        self.table.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.class_name = named(QComboBox(editable=True, minimumContentsLength=12), "Class")
        self.summary = plain_label(wrap=True)
        self.column.addWidget(form(("&Task", self.tasks), ("T&ier", self.tiers)))
        self.column.addWidget(self.table, 1)
        self._add_buttons()

        self.tasks.activated.connect(lambda: self._use(Task(self.tasks.currentData(), tier=plan.task.tier)))
        self.tiers.activated.connect(lambda: self._use(replace(plan.task, tier=self.tiers.currentData())))
        self.table.itemSelectionChanged.connect(self._enable_buttons)

    def _add_buttons(self) -> None:
        def button(title: str, act: Callable[[], object]) -> QPushButton:
            made = QPushButton(title, autoDefault=False)
            made.clicked.connect(act)
            return made

        self.assign = button("&Put in class", lambda: self._reclassify(self.class_name.currentText()))
        self.leave_out = button("&Leave out", lambda: self._reclassify(""))
        self._show_problems = button("", lambda: show_lines(self, "Problems", list(map(str, self._problems))))
        self._show_problems.hide()
        tools, outcome = QHBoxLayout(), QHBoxLayout()
        for widget in (self.assign, self.class_name, self.leave_out):
            tools.addWidget(widget)
        tools.addStretch()
        tools.addWidget(button("&Open task…", self._open_task))
        tools.addWidget(button("&Save task…", self._save_task))
        outcome.addWidget(self.summary, 1)
        outcome.addWidget(self._show_problems)
        self.column.addLayout(tools)
        self.column.addLayout(outcome)
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        for button in (self.assign, self.leave_out):
            button.setEnabled(bool(self.table.selectedItems()))

    def initializePage(self) -> None:
        self._read()

    def stop(self) -> None:
        self.reader.close()

    def isComplete(self) -> bool:
        return self.census is not None and not self.census.obstacle(self.plan.task)

    def _use(self, task: Task) -> None:
        has_other_tier, self.plan.task = task.tier != self.plan.task.tier, task
        if has_other_tier:
            self._read()
        else:
            self._show()

    def _read(self) -> None:
        corpus, tier = self.plan.corpus, self.plan.task.tier

        def read(progress: Progress) -> tuple[LabelCensus, list[Problem]]:
            return LabelCensus.take(corpus, tier, self.plan.only, progress), progress.problems

        def receive(found: tuple[LabelCensus, list[Problem]]) -> None:
            self.census, self._problems = found
            self._show()

        self.census = None
        self._show()
        self.reader.drop()
        self.reader.ask(read, receive)

    def _show(self) -> None:
        census, task = self.census, self.plan.task
        self.tasks.setCurrentIndex(self.tasks.findData(task.name) if task.labels is None else -1)
        scrolled = self.table.verticalScrollBar().value()
        self.table.clear()
        self.summary.setText("Reading the TextGrids…")
        self.complain(census.obstacle(task) if census else "")
        self.completeChanged.emit()
        if census is None:
            return
        for tier in filter(None, (*census.segments.tier_roles, task.tier)):
            if self.tiers.findData(tier) < 0:
                self.tiers.addItem(tier, tier)
        self.tiers.setCurrentIndex(max(self.tiers.findData(task.tier), 0))
        rows = census.rows(task)
        self.table.addTopLevelItems(
            [
                QTreeWidgetItem([label, f"{tokens:,}", name or _LEFT_OUT])
                for label, tokens, name in rows[:_MOST_ROWS]
            ]
        )
        self.table.verticalScrollBar().setValue(scrolled)
        typed = self.class_name.currentText()
        self.class_name.clear()
        self.class_name.addItems(list(census.tokens_by_class(task))[:_MOST_ROWS])
        self.class_name.setCurrentText(typed or self.class_name.currentText())
        unlisted = (
            f" {counted(len(rows) - _MOST_ROWS, 'rarer label')} not listed." if len(rows) > _MOST_ROWS else ""
        )
        self.summary.setText(census.summary(task) + unlisted)
        self._show_problems.setText(f"Show {counted(len(self._problems), 'problem')}…")
        self._show_problems.setVisible(bool(self._problems))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """With labels selected, Return gives them their class, and does not move on without it."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.assign.isEnabled():
            self.assign.click()
        else:
            event.ignore()

    def _reclassify(self, class_name: str) -> None:
        if self.census:
            labels = [item.text(0) for item in self.table.selectedItems()]
            self._use(self.census.reclassified(self.plan.task, labels, class_name))

    def _open_task(self) -> None:
        if path := ask_file_to_open(self, "Open a task", self.plan.corpus.folder, "Tasks (*.json)"):
            try:
                self._use(open_task(path))
            except PhonotopeError as error:
                self.complain(error)

    def _save_task(self) -> None:
        if path := ask_file_to_write(self, "Save the task", self.plan.free_path(".json", "my task"), "Tasks"):
            task = (
                self.plan.task if self.plan.task.labels is None else replace(self.plan.task, name=path.stem)
            )
            try:
                with writing_output(path) as output:
                    output.file.write(task_bytes(task))
            except PhonotopeError as error:
                self.complain(error)
            else:
                self._use(task)
