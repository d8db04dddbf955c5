"""The pages under docs/, with their pictures, tables and links."""

import re
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import (
    QColor,
    QDesktopServices,
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
    QTextTableFormat,
)
from PySide6.QtWidgets import QTextBrowser

from voronoi_gui.bundle import bundled
from voronoi_gui.translation import current_language
from voronoi_gui.views.theme import faded, theme_of

# Outside code, an underscore after a letter that stands alone marks a subscript, as in J_W.
_SUBSCRIPT = re.compile(r"(?<![A-Za-z_])[A-Za-z]_(\w)")
_MARGIN = 16


class Manual(QTextBrowser):
    turned = Signal(str, bool)  # the page's title, and whether Back leads anywhere

    def __init__(self) -> None:
        self._page: Path | None = None
        super().__init__(openLinks=False)
        self._folder = bundled("docs").resolve()
        self._visited: list[tuple[Path, int]] = []  # with how far each was scrolled
        self._refit = QTimer(self, singleShot=True, interval=0)
        self._refit.timeout.connect(self._fit_pictures)
        self.anchorClicked.connect(self.follow)

    def follow(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
            return
        page = (self._folder / link.path()).resolve() if link.path() else self._page
        if page is None or page.suffix != ".md" or not page.is_file():
            return
        if self._page is not None:
            self._visited.append((self._page, self.verticalScrollBar().value()))
        self._show(page)
        layout = self.document().documentLayout()
        for block in self._blocks():
            slug = re.sub(r"[^\w\- ]", "", block.text().lower()).replace(" ", "-")
            if block.blockFormat().headingLevel() and slug == link.fragment():
                self._scroll_to(round(layout.blockBoundingRect(block).top()))

    def go_back(self) -> None:
        if self._visited:
            page, position = self._visited.pop()
            self._show(page)
            self._scroll_to(position)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refit.start()

    def changeEvent(self, event: QEvent) -> None:
        """Links, code and tables were coloured for the theme in which the page was opened."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._page is not None:
            position = self.verticalScrollBar().value()
            self._show(self._page)
            self._scroll_to(position)

    def _scroll_to(self, position: int) -> None:
        self.document().documentLayout().documentSize()  # which finishes the layout
        self.verticalScrollBar().setValue(position)

    def _show(self, page: Path) -> None:
        self._page = page
        self.setMarkdown(_translated(page).read_text(encoding="utf-8"))
        self.document().setDocumentMargin(_MARGIN)
        editing = QTextCursor(self.document())
        editing.beginEditBlock()
        self._lower_subscripts()
        self._space_out()
        editing.endEditBlock()
        self._fit_pictures()
        self._scroll_to(0)
        self.turned.emit(self.document().firstBlock().text(), bool(self._visited))

    def _lower_subscripts(self) -> None:
        lowered = QTextCharFormat()
        lowered.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSubScript)
        for cursor in reversed(self._fragments()):
            if cursor.charFormat().fontFixedPitch() or _is_code(cursor.block()):
                continue
            start, text = cursor.selectionStart(), cursor.selectedText()
            for found in reversed(list(_SUBSCRIPT.finditer(text))):
                end = start + len(text[: found.end()].encode("utf-16-le")) // 2
                cursor.setPosition(end - 2)
                cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
                letter = cursor.charFormat()
                letter.merge(lowered)
                cursor.insertText(found[1], letter)

    def _space_out(self) -> None:
        theme = theme_of(self)
        for block in self._blocks():
            look = block.blockFormat()
            if look.headingLevel() > 1:
                look.setTopMargin(20)
                look.setBottomMargin(6)
            if _is_code(block):
                look.setBackground(faded(theme.muted, 0.12))
                look.setNonBreakableLines(False)
            QTextCursor(block).setBlockFormat(look)
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                grid = table.format().toTableFormat()
                grid.setBorderCollapse(True)
                grid.setBorder(1)
                grid.setBorderStyle(QTextTableFormat.BorderStyle.BorderStyle_Solid)
                grid.setBorderBrush(QColor(theme.line))
                grid.setCellPadding(5)
                grid.setTopMargin(6)
                grid.setBottomMargin(10)
                table.setFormat(grid)

    def _fit_pictures(self) -> None:
        """Qt would neither shrink them to the page nor scale them smoothly."""
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * _MARGIN - 8
        for cursor in self._fragments():
            if cursor.charFormat().isImageFormat():
                look = cursor.charFormat().toImageFormat()
                image = QImage(str(self._folder / look.name()))
                width = max(1, min(image.width(), room))
                if not image.isNull() and look.width() != width:
                    pixels = round(width * self.devicePixelRatioF())
                    scaled = image.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
                    kind = QTextDocument.ResourceType.ImageResource
                    self.document().addResource(kind, QUrl(look.name()), scaled)
                    look.setWidth(width)
                    cursor.setCharFormat(look)

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.document().firstBlock()
        while block.isValid():
            yield block
            block = block.next()

    def _fragments(self) -> list[QTextCursor]:
        """A selection of each stretch that has one format."""
        cursors = []
        for block in self._blocks():
            for stretch in block.textFormats():
                cursors.append(cursor := QTextCursor(block))
                cursor.setPosition(block.position() + stretch.start)
                cursor.setPosition(cursor.position() + stretch.length, cursor.MoveMode.KeepAnchor)
        return cursors


def _translated(page: Path) -> Path:
    """Such as theory.pl.md for theory.md, or the page itself if it has no translation."""
    own = page.with_suffix(f".{current_language()}.md")
    return own if own.is_file() else page


def _is_code(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage)
