"""What speaker verification compares: whole recordings, or the intervals of a task."""

from PySide6.QtWidgets import QHBoxLayout, QRadioButton

from workbench.gui.panels.wizard.contrast.page import TokensPage
from workbench.gui.panels.wizard.page import Plan
from workbench.workspace.classifying.census import Census

_GUIDANCE = (
    "Compare voices over whole recordings, or only in certain sounds or words. Their classes play no part."
)


class ComparedPage(TokensPage):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, "What is compared", _GUIDANCE)
        self.whole, self.intervals = QRadioButton("Whol&e recordings"), QRadioButton("Inter&vals of a task")
        self.whole.setChecked(True)
        row = QHBoxLayout()
        row.addWidget(self.whole)
        row.addWidget(self.intervals, 1)
        self.column.insertLayout(0, row)
        self.column.addStretch()
        self.whole.toggled.connect(self.initializePage)

    def initializePage(self) -> None:
        """The corpus is counted only once intervals are wanted."""
        self.body.setVisible(self.intervals.isChecked())
        if self.intervals.isChecked():
            super().initializePage()
        else:
            self.forget_census("")

    def obstacle_in(self, census: Census) -> str:
        """One class is enough."""
        return "" if census.speakers else census.obstacle

    def isComplete(self) -> bool:
        return self.whole.isChecked() or super().isComplete()

    def confirm(self) -> None:
        self.plan.whole_recordings = self.whole.isChecked()
