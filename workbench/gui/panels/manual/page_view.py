"""One page of the manual, in the colours of the theme."""

import html
from collections.abc import Sequence
from typing import Any

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from PySide6.QtCore import QEvent, Qt, QTimer, QUrl
from PySide6.QtGui import QColor, QDesktopServices, QFontDatabase, QImage, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from workbench.core.resources import manual_folder
from workbench.gui.widgets.colours import colours
from workbench.workflows.manual import MARKDOWN, Manual, anchor_of, plain_text

_MARGIN = 18
_REFIT_MS = 150


class _Renderer(RendererHTML):
    """For Qt, which knows only a part of HTML and CSS."""

    def heading_open(self, tokens: Sequence[Token], place: int, *_: Any) -> str:
        return f'<{tokens[place].tag}><a name="{anchor_of(plain_text(tokens[place + 1]))}"></a>'

    def table_open(self, *_: Any) -> str:
        return '<table width="100%" cellspacing="0" cellpadding="5">'

    def fence(self, tokens: Sequence[Token], place: int, *_: Any) -> str:
        code = html.escape(tokens[place].content.rstrip())
        return f'{self.table_open()}<tr><td class="code"><pre>{code}</pre></td></tr></table>'

    def code_block(self, tokens: Sequence[Token], place: int, *_: Any) -> str:
        return self.fence(tokens, place)

    def code_inline(self, tokens: Sequence[Token], place: int, *_: Any) -> str:
        """Qt would break an option at its hyphens."""
        words = (f"<nobr>{html.escape(word)}</nobr>" for word in tokens[place].content.split(" "))
        return f"<code>{' '.join(words)}</code>"


def _style() -> str:
    theme, fixed = colours(), QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
    return f"""
        h2, h3 {{ margin-top: 20px; margin-bottom: 4px; }}
        p, li {{ margin-top: 6px; margin-bottom: 6px; }}
        a {{ color: {theme.accent}; }}
        table {{ border-collapse: collapse; margin-top: 6px; margin-bottom: 10px; }}
        th, td {{ border-bottom: 1px solid {theme.line}; text-align: left; }}
        th, td.code, code {{ background-color: {theme.window}; }}
        td.code {{ border-bottom: none; }}
        pre {{ white-space: pre-wrap; margin: 0; }}
        code, pre {{ font-family: '{fixed}'; }}
    """


class PageView(QTextBrowser):
    """Qt follows the links and keeps the history, and asks `loadResource` for each page and picture."""

    def __init__(self, manual: Manual) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Page")
        self._manual = manual
        self._marked: list[str] = []
        self._pictures_fit: int | None = None
        self._refit = QTimer(self, singleShot=True, interval=_REFIT_MS)
        self._refit.timeout.connect(self._redraw)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() + 1)
        self.setFont(font)
        self.document().setDocumentMargin(_MARGIN)
        self.document().setDefaultStyleSheet(_style())
        self.anchorClicked.connect(self._follow)
        self.sourceChanged.connect(self._paint_marks)

    def go_to(self, address: str) -> None:
        self.setSource(QUrl(address), QTextDocument.ResourceType.HtmlResource)

    def mark(self, words: list[str]) -> None:
        self._marked = words
        self._paint_marks()

    def loadResource(self, kind: int, url: QUrl | str) -> object:
        name = QUrl(url).path()
        if kind == QTextDocument.ResourceType.ImageResource.value:
            return self._fitted(QImage(manual_folder() / name))
        self._pictures_fit = None
        page = self._manual.pages.get(name)
        return _Renderer().render(page.tokens, MARKDOWN.options, {}) if page else "There is no such page."

    def _fitted(self, picture: QImage) -> QImage:
        """Qt's own scaling makes the text of a screenshot illegible."""
        self._pictures_fit, density = self.width(), self.devicePixelRatioF()
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 3 * _MARGIN
        width = round(min(picture.width(), room) * density)
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(density)
        return picture

    def _follow(self, url: QUrl) -> None:
        if url.isRelative():
            self.go_to(f"{url.path() or self.source().path()}#{url.fragment()}".removesuffix("#"))
        else:
            QDesktopServices.openUrl(url)

    def _paint_marks(self) -> None:
        marks = []
        for word in self._marked:
            found = self.document().find(word)
            while not found.isNull():
                marks.append(mark := QTextEdit.ExtraSelection())
                mark.cursor = found
                mark.format.setBackground(QColor(colours().chosen_item))
                found = self.document().find(word, found)
        self.setExtraSelections(marks)

    def _redraw(self) -> None:
        place = self.verticalScrollBar().value()
        self.document().clear()  # Drops the pictures that were fitted to another width.
        self.document().setDefaultStyleSheet(_style())
        self.setHtml(str(self.loadResource(QTextDocument.ResourceType.HtmlResource.value, self.source())))
        self.verticalScrollBar().setValue(place)
        self._paint_marks()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._pictures_fit not in (None, self.width()):
            self._refit.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._refit.start()
