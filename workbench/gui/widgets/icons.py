"""The toolbar's icons, from the Material Design font that qtawesome carries."""

from functools import cache
from pathlib import Path

import qtawesome
from PySide6.QtGui import QIcon, QPalette
from PySide6.QtWidgets import QApplication


def icon(name: str) -> QIcon:
    """In the colours of the theme as it is now."""
    palette, role = QApplication.palette(), QPalette.ColorRole.Text
    faint = palette.color(QPalette.ColorGroup.Disabled, role)
    return _font().icon(f"mdi6.{name}", color=palette.color(role), color_disabled=faint)


@cache
def _font() -> qtawesome.IconicFont:
    """Left to find its own folder, qtawesome loads twelve fonts, and on Windows installs them for good."""
    folder = Path(qtawesome.__file__).with_name("fonts")
    [font], [names] = (folder.glob(f"materialdesignicons6*.{ending}") for ending in ("ttf", "json"))
    return qtawesome.IconicFont(("mdi6", font.name, names.name, str(folder)))
