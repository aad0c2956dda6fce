"""A table of text."""

from PySide6.QtWidgets import QHeaderView, QTreeWidget

from workbench.gui.widgets.text import named


def text_table(name: str, columns: list[str], widths: QHeaderView.ResizeMode) -> QTreeWidget:
    table = named(QTreeWidget(), name)
    table.setRootIsDecorated(False)
    table.setUniformRowHeights(True)
    table.setHeaderLabels(columns)
    table.header().setSectionResizeMode(widths)
    return table
