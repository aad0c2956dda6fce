"""One look on every system, in light or dark, with a font that draws IPA."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from workbench.core.resources import resource
from workbench.gui.widgets.colours import DARK, LIGHT, Colours

_FAMILY = "Noto Sans"


def dress(application: QApplication) -> None:
    for file in resource("fonts").glob("*.ttf"):
        QFontDatabase.addApplicationFont(str(file))
    application.setStyle("Fusion")
    application.setFont(QFont(_FAMILY, max(application.font().pointSize(), 9)))
    application.setWindowIcon(QIcon(str(resource("icon.svg"))))


def apply_theme(name: str) -> None:
    hints, scheme = QApplication.styleHints(), Qt.ColorScheme
    hints.setColorScheme({"light": scheme.Light, "dark": scheme.Dark}.get(name, scheme.Unknown))
    is_dark = hints.colorScheme() == scheme.Dark if name == "system" else name == "dark"
    palette = _palette(DARK if is_dark else LIGHT)
    QApplication.setPalette(palette)
    if is_dark:
        palette.setColor(
            QPalette.ColorRole.Base, QColor(DARK.line).lighter(125)
        )  # Or an empty box is invisible.
    for kind in ("QCheckBox", "QRadioButton"):
        QApplication.setPalette(palette, kind)  # type: ignore[arg-type]


def _palette(colours: Colours) -> QPalette:
    palette, role = QPalette(QColor(colours.button), QColor(colours.window)), QPalette.ColorRole
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for roles, colour in (
        (texts, colours.text),
        ((role.Base, role.ToolTipBase), colours.base),
        ((role.AlternateBase,), colours.window),
        ((role.PlaceholderText,), colours.faint_text),
        ((role.Highlight, role.Accent, role.Link), colours.accent),
        ((role.HighlightedText,), colours.on_accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    disabled = QColor(colours.faint_text)
    disabled.setAlpha(130)
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, disabled)
    return palette
