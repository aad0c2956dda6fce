"""The counts by speaker, and what is left out."""

from PySide6.QtWidgets import QTabWidget

from workbench.core.wording import counted
from workbench.gui.widgets.table_model import RowsModel, rows_view
from workbench.workspace.classifying.census import Census

_MOST_COLUMNS = 100
_MOST_EXAMPLES = 30


class Counts(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self.speakers = RowsModel(self, [], range(1, _MOST_COLUMNS + 2))
        self.left_out = RowsModel(self, ["What", "Why", "Which"])
        self._speakers_view = rows_view("Tokens by speaker", self.speakers, [])
        self._speakers_view.horizontalHeader().setStretchLastSection(False)
        self._speakers_view.horizontalHeader().setResizeContentsPrecision(50)
        self._left_out_view = rows_view("Left out", self.left_out, [])
        self._left_out_view.horizontalHeader().setResizeContentsPrecision(50)
        self.addTab(self._speakers_view, "By speaker")
        self.addTab(self._left_out_view, "Left out")

    def show_census(self, census: Census) -> None:
        shown = list(census.by_class)[:_MOST_COLUMNS]

        def speaker_cells(row: int) -> list[str]:
            speaker = census.speakers[row]
            counts = [tokens[speaker] for tokens in census.by_class.values()]
            return [speaker, *(f"{count:,}" for count in (sum(counts), *counts[:_MOST_COLUMNS]))]

        self.speakers.titles = ["Speaker", "All", *shown]
        self.speakers.show_rows(len(census.speakers), speaker_cells)
        self._speakers_view.resizeColumnsToContents()

        rows = [
            [
                counted(labels.total(), "token"),
                reason,
                " ".join(label or "(empty)" for label, _ in labels.most_common(_MOST_EXAMPLES))
                + (" …" if len(labels) > _MOST_EXAMPLES else ""),
            ]
            for reason, labels in census.left_out.items()
        ]
        rows += [["problem", problem.cause, problem.path.name] for problem in census.problems]
        self.left_out.show_rows(len(rows), rows.__getitem__)
        self._left_out_view.resizeColumnsToContents()
        self.setTabText(1, f"Left out ({sum(labels.total() for labels in census.left_out.values()):,})")
