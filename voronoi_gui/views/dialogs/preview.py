"""How to read a file, with a preview of the outcome."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from voronoi_gui.files import AmbiguousFile, ReadOptions, Sheet
from voronoi_gui.views.dialogs.messages import Question
from voronoi_gui.views.docks.grid import Grid
from voronoi_gui.views.widgets import combo, label, plain_table

_AUTOMATIC = "Automatic"
_SEPARATORS = {"Comma": ",", "Semicolon": ";", "Tab": "\t", "Spaces": " ", "Vertical bar": "|"}
_DECIMALS = {"Point (1,234.5)": ".", "Comma (1.234,5)": ","}
_HEADERS = {"The first row holds names": True, "There is no row of names": False}
_ENCODINGS = {
    "UTF-8": "utf-8",
    "UTF-16": "utf-16",
    "Western European (Windows-1252)": "cp1252",
    "Central European (Windows-1250)": "cp1250",
    "Central European (ISO 8859-2)": "iso8859-2",
    "Cyrillic (Windows-1251)": "cp1251",
    "Greek (Windows-1253)": "cp1253",
    "Turkish (Windows-1254)": "cp1254",
    "Baltic (Windows-1257)": "cp1257",
    "Mac Roman": "mac-roman",
    "Japanese (Shift JIS)": "cp932",
    "Chinese (GB 18030)": "gb18030",
    "Korean (Windows-949)": "cp949",
}


class PreviewDialog(Question):
    options_changed = Signal()

    def __init__(
        self, parent: QWidget, path: Path, sheets: Sequence[str], doubt: AmbiguousFile | None
    ) -> None:
        super().__init__(parent, f"Open {path.name}")
        self._form = QFormLayout()
        self._boxes = {
            "sheet": self._choice(
                "Sheet", {name: name for name in sheets}, bool(sheets), automatic=False
            ),
            "separator": self._choice("Separator", _SEPARATORS, not sheets),
            "decimal": self._choice("Decimal mark", _DECIMALS, True),
            "header": self._choice("Header", _HEADERS, True),
            "encoding": self._choice("Encoding", _ENCODINGS, not sheets),
        }
        self._message = label(name="How the file reads", wrap=True)
        self._grid, table = Grid(self), plain_table("Preview")
        table.setModel(self._grid)
        table.verticalHeader().hide()
        self._reason = label(str(doubt or ""), "strong", "Why you are asked", wrap=True)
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
                numbers[row, column] = f"{value:.15g}"
        self._grid.fill(
            sheet.names, sheet.n_rows, lambda *cell: numbers.get(cell) or sheet.text(*cell)
        )
        self._message.setText("The first rows, with numbers as they will be read:")
        self.ok.setEnabled(True)
        if self._undecided and getattr(self.options, self._undecided) is None:
            # "Automatic" would only ask again, so name the reading that is on show.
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
        box = combo(name, [_AUTOMATIC] * automatic)
        for text, value in values.items():
            box.addItem(text, value)
        box.currentIndexChanged.connect(self.options_changed)
        self._form.addRow(name, box)
        self._form.setRowVisible(box, shown)
        return box
