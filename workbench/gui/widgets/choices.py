"""Drop-down lists."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QComboBox


def choice_box(titles: Mapping[Any, str]) -> QComboBox:
    """Each key is the data of its row."""
    box = QComboBox()
    for value, title in titles.items():
        box.addItem(title, value)
    return box


def narrow_box(letters: int) -> QComboBox:
    """However long its rows, it asks for no more room than this."""
    box = QComboBox(minimumContentsLength=letters, maxVisibleItems=20)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box
