"""Which tokens count, and the class of each."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QSplitter, QVBoxLayout, QWidget

from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.gui.panels.wizard.contrast.chooser import Chooser
from workbench.gui.panels.wizard.contrast.counts import Counts
from workbench.gui.panels.wizard.contrast.dragging import MOST_ROWS, ClassList, LabelList
from workbench.gui.panels.wizard.page import Page, Plan
from workbench.gui.widgets.dialogs import ask_file_to_open, ask_file_to_write, ask_name, show_lines
from workbench.gui.widgets.text import named, plain_label
from workbench.phonology.tasks import Task
from workbench.workflows.tokens.task_files import open_task, save_task
from workbench.workspace.background import Latest
from workbench.workspace.classifying.census import Census, CensusTaker
from workbench.workspace.classifying.classes import named_as, reclassified, renamed

_GUIDANCE = "Choose what to tell apart. To move labels, drag them onto a class, or press Put in class."


def _button(title: str, act: Callable[[], object]) -> QPushButton:
    button = QPushButton(title, autoDefault=False)
    button.clicked.connect(act)
    return button


class TokensPage(Page):
    def __init__(self, plan: Plan, title: str = "Tokens and classes", guidance: str = _GUIDANCE) -> None:
        super().__init__(plan, title, guidance)
        self.census: Census | None = None
        """Of the task as it is now. None while that is counted, or if the fields make no task."""
        self.reader = Latest(plan.workspace.post, self._refuse)
        self._taker = CensusTaker(plan.corpus, plan.only)
        self._is_untouched = True
        self.chooser, self.table, self.counts = Chooser(plan), LabelList(), Counts()
        self.classes, self._lists = ClassList(self.table), QSplitter()
        self.class_name = named(QComboBox(editable=True, minimumContentsLength=14), "Class")
        self.assign = _button("&Put in class", lambda: self._reclassify(self.class_name.currentText()))
        self.leave_out = _button("&Leave out", lambda: self._reclassify(""))
        self.summary = plain_label(wrap=True)
        self._save = _button("&Save task…", self._save_task)
        self._problems = _button("", self._show_problems)
        self._save.setToolTip("The file's name becomes that of the task, and of its tier of predictions")
        self.body = QWidget()
        self._arrange()

        self.chooser.task_chosen.connect(self._use)
        self.chooser.table_chosen.connect(self._use_table)
        self.chooser.refused.connect(self._refuse)
        self.table.itemSelectionChanged.connect(self._enable)
        self.class_name.currentTextChanged.connect(self._enable)
        # Queued, so that the drag has ended before a dialog opens or its rows are replaced.
        self.classes.dropped.connect(self._reclassify, Qt.ConnectionType.QueuedConnection)
        self.classes.rename_asked.connect(self._rename)

    def _arrange(self) -> None:
        right, both = QSplitter(Qt.Orientation.Vertical), self._lists
        for splitter, first, second in ((right, self.classes, self.counts), (both, self.table, right)):
            splitter.addWidget(first)
            splitter.addWidget(second)
            splitter.setChildrenCollapsible(False)
        right.setSizes([400, 600])
        both.setSizes([450, 550])
        tools, outcome = QHBoxLayout(), QHBoxLayout()
        for widget in (self.assign, self.class_name, self.leave_out):
            tools.addWidget(widget)
        tools.addStretch()
        tools.addWidget(_button("&Open task…", self._open_task))
        tools.addWidget(self._save)
        outcome.addWidget(self.summary, 1)
        outcome.addWidget(self._problems)
        self._problems.hide()
        column = QVBoxLayout(self.body)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.chooser)
        column.addWidget(both, 1)
        column.addLayout(tools)
        column.addLayout(outcome)
        self.column.addWidget(self.body, 1)

    def initializePage(self) -> None:
        self._take_up(self.plan.task)

    def stop(self) -> None:
        super().stop()
        self.reader.close()

    def isComplete(self) -> bool:
        return self.census is not None and not self.obstacle_in(self.census)

    def obstacle_in(self, census: Census) -> str:
        return census.obstacle

    def confirm(self) -> None:
        if self.plan.only is None:
            self.plan.workspace.last_task = self.plan.task

    def _take_up(self, task: Task) -> None:
        self.chooser.fill_in(task)
        self._use(task)

    def _use(self, task: Task) -> None:
        self.plan.task = task
        self.chooser.follow(task)
        self.forget_census("Counting…")
        self.reader.ask(lambda progress: self._taker.take(task, progress), self._receive)

    def _use_table(self, table: Path | None, column: str) -> None:
        def read(progress: Progress) -> tuple[Path, Task, list[str]]:
            if not (path := table or self._taker.likely_table()):
                raise PhonotopeError("Choose the table that gives each recording its class.")
            return path, *self._taker.table_task(path, column, progress)

        def receive(found: tuple[Path, Task, list[str]]) -> None:
            path, task, columns = found
            self.chooser.table.file.suggest(path)
            self.chooser.table.show_columns(columns, task.tier or "")
            self._use(task)

        self.forget_census("Reading the table…")
        self.reader.ask(read, receive)

    def forget_census(self, remark: str) -> None:
        self.census = None
        self.reader.drop()
        self.summary.setText(remark)
        self.complain("")
        self._enable()

    def _refuse(self, error: PhonotopeError) -> None:
        self.forget_census("")
        self._lists.setEnabled(False)  # They are of an earlier choice.
        self.complain(error)

    def _receive(self, census: Census) -> None:
        self.census = census
        self._lists.setEnabled(True)
        self.chooser.offer_tiers(census.tiers)
        self.table.show_census(census)
        self.classes.show_census(census, takes_labels=self._takes_labels)
        self.counts.show_census(census)
        typed = self.class_name.currentText()
        self.class_name.clear()
        self.class_name.addItems(list(census.by_class)[:MOST_ROWS])
        if typed in census.by_class or self.class_name.hasFocus():
            self.class_name.setCurrentText(typed)
        unlisted = len(census.rows) - MOST_ROWS
        rest = f" {counted(unlisted, 'rarer label')} not listed." if unlisted > 0 else ""
        self.summary.setText(census.summary + rest)
        self._problems.setText(f"Show {counted(len(census.problems), 'problem')}…")
        self._problems.setVisible(bool(census.problems))
        self.complain(self.obstacle_in(census))
        self._enable()
        is_first, self._is_untouched = self._is_untouched, False
        if is_first and not census.has_tier:
            self.reader.ask(lambda _: self._taker.likely_table(), self._fall_back_on)

    def _fall_back_on(self, table: Path | None) -> None:
        """So that Next also works for a corpus that has only a table of labels."""
        if table:
            self._use_table(table, "")

    @property
    def _takes_labels(self) -> bool:
        """A search's class does not follow from the label."""
        return self.census is not None and self.plan.task.searches is None

    def _enable(self) -> None:
        can_move = self._takes_labels and bool(self.table.selected)
        self.assign.setEnabled(can_move and bool(self.class_name.currentText().strip()))
        self.leave_out.setEnabled(can_move)
        self.table.setDragEnabled(self._takes_labels)
        self._save.setEnabled(self.isComplete())
        self.completeChanged.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """With labels selected, Return gives them their class, and does not move on without it."""
        match event.key():
            case Qt.Key.Key_Return | Qt.Key.Key_Enter if self.table.selected:
                self.assign.click()
            case Qt.Key.Key_Delete | Qt.Key.Key_Backspace:
                self.leave_out.click()
            case Qt.Key.Key_F2:
                self.classes.ask_to_rename()
            case _:
                event.ignore()

    def _reclassify(self, class_name: str | None) -> None:
        """None asks for the name of a new class."""
        if not (self.census and self._takes_labels and (labels := self.table.selected)):
            return
        rows = self.census.rows
        if class_name is None and not (class_name := ask_name(self, "New class", " ".join(labels[:4]))):
            return
        self._use(reclassified(self.plan.task, rows, labels, class_name))

    def _rename(self, old: str) -> None:
        if self.census and self._takes_labels:
            rows = self.census.rows
            if (new := (ask_name(self, "Rename the class", old) or "").strip()) not in ("", old):
                self._use(renamed(self.plan.task, rows, old, new))

    def _show_problems(self) -> None:
        if self.census:
            show_lines(self, "Problems", list(map(str, self.census.problems)))

    def _open_task(self) -> None:
        if path := ask_file_to_open(self, "Open a task", self.plan.corpus.folder, "Tasks (*.json)"):
            self.on_disk(lambda: open_task(path), self._take_up)

    def _save_task(self) -> None:
        if path := ask_file_to_write(self, "Save the task", self.plan.free_path(".json", "my task"), "Tasks"):
            task = self.plan.task = named_as(self.plan.task, path.stem)
            self.chooser.follow(task)
            told = f"Saved the task as {path}"
            self.on_disk(lambda: save_task(task, path), lambda _: self.plan.workspace.notices.tell(told))
