"""How to read a file, with a preview of the outcome."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from voronoi_gui.files import AmbiguousFile, ReadOptions, Sheet
from voronoi_gui.text.numbers import in_full
from voronoi_gui.translation import tr, translatable
from voronoi_gui.views.dialogs.messages import Question
from voronoi_gui.views.table_model import FunctionTable
from voronoi_gui.views.widgets import combo, label, plain_table

_SEPARATORS = {
    translatable("Comma"): ",",
    translatable("Semicolon"): ";",
    translatable("Tab"): "\t",
    translatable("Spaces"): " ",
    translatable("Vertical bar"): "|",
}
_DECIMALS = {translatable("Point (1,234.5)"): ".", translatable("Comma (1.234,5)"): ","}
_HEADERS = {
    translatable("The first row holds names"): True,
    translatable("There is no row of names"): False,
}
_ENCODINGS = {
    translatable("UTF-8"): "utf-8",
    translatable("UTF-16"): "utf-16",
    translatable("Western European (Windows-1252)"): "cp1252",
    translatable("Central European (Windows-1250)"): "cp1250",
    translatable("Central European (ISO 8859-2)"): "iso8859-2",
    translatable("Cyrillic (Windows-1251)"): "cp1251",
    translatable("Greek (Windows-1253)"): "cp1253",
    translatable("Turkish (Windows-1254)"): "cp1254",
    translatable("Baltic (Windows-1257)"): "cp1257",
    translatable("Mac Roman"): "mac-roman",
    translatable("Japanese (Shift JIS)"): "cp932",
    translatable("Chinese (GB 18030)"): "gb18030",
    translatable("Korean (Windows-949)"): "cp949",
}


class PreviewDialog(Question):
    options_changed = Signal()

    def __init__(
        self, parent: QWidget, path: Path, sheets: Sequence[str], doubt: AmbiguousFile | None
    ) -> None:
        super().__init__(parent, tr("Open {name}", name=path.name))
        self._form = QFormLayout()
        self._boxes = {
            "sheet": self._choice(
                tr("Sheet"), {name: name for name in sheets}, bool(sheets), automatic=False
            ),
            "separator": self._choice(tr("Separator"), _SEPARATORS, not sheets),
            "decimal": self._choice(tr("Decimal mark"), _DECIMALS, True),
            "header": self._choice(tr("Header"), _HEADERS, True),
            "encoding": self._choice(tr("Encoding"), _ENCODINGS, not sheets),
        }
        self._message = label(name=tr("How the file reads"), wrap=True)
        self._grid, table = FunctionTable(self), plain_table(tr("Preview"))
        table.setModel(self._grid)
        table.verticalHeader().hide()
        self._reason = label(str(doubt or ""), "strong", tr("Why you are asked"), wrap=True)
        self._reason.setVisible(doubt is not None)
        self._undecided = doubt.option if doubt else None
        self.lay_out(self._reason, self._form, self._message, table)
        self.resize(620, 520)

    @property
    def options(self) -> ReadOptions:
        return ReadOptions(**{name: box.currentData() for name, box in self._boxes.items()})

    def show_sheet(self, sheet: Sheet) -> None:
        """Numbers are shown as they are understood, so that a wrong decimal mark is seen."""
        numbers = {}
        for column in sheet.numeric_columns[:50]:
            rows, values = sheet.points((column,))
            for row, value in zip(rows.tolist(), values[:, 0].tolist(), strict=True):
                numbers[row, column] = in_full(value)
        self._grid.fill(
            sheet.names, sheet.n_rows, lambda *cell: numbers.get(cell) or sheet.text(*cell)
        )
        self._message.setText(tr("The first rows, with numbers as they will be read:"))
        self.ok.setEnabled(True)
        if self._undecided and getattr(self.options, self._undecided) is None:
            # tr("Automatic") would only ask again, so name the reading that is on show.
            box, shown = self._boxes[self._undecided], getattr(sheet.table.options, self._undecided)
            if box.findData(shown) < 0:
                box.addItem(str(shown), shown)
            box.setCurrentIndex(box.findData(shown))

    def show_problem(self, message: str) -> None:
        self._grid.clear()
        self._message.setText("" if message == self._reason.text() else message)
        self.ok.setEnabled(False)

    def _choice(
        self, name: str, values: Mapping[str, object], shown: bool, automatic: bool = True
    ) -> QComboBox:
        box = combo(name, [tr("Automatic")] * automatic)
        for text, value in values.items():
            box.addItem(tr(text) if automatic else text, value)  # sheets have users' names
        box.currentIndexChanged.connect(self.options_changed)
        self._form.addRow(name, box)
        self._form.setRowVisible(box, shown)
        return box
