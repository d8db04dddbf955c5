"""The profiles' table, and beside it the typical and the farthest rows of one class."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QWidget

from voronoi_gui.core.analysis.validity.stability import Stability
from voronoi_gui.model.describing.profiles import Example, Profiles
from voronoi_gui.model.identities import Identities
from voronoi_gui.text import validity
from voronoi_gui.translation import tr
from voronoi_gui.views.panels.profiles.table import ProfilesTable
from voronoi_gui.views.widgets import LiveLabel, column, label, plain_tip, row


class ExampleList(QListWidget):
    """Rows of the table, which a click or an arrow key picks."""

    row_picked = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._examples: Sequence[Example] = []
        self.itemSelectionChanged.connect(self._pick)
        self.itemClicked.connect(self._pick)

    def show_examples(self, examples: Sequence[Example]) -> None:
        if examples == self._examples:
            return
        self.clearSelection()
        self.clear()
        self._examples = examples
        for each in examples:
            tip = tr(
                "{name}: {distance:.3g} from the centre", name=each.name, distance=each.distance
            )
            QListWidgetItem(each.name, self).setToolTip(plain_tip(tip))

    def _pick(self) -> None:
        for index in self.selectedIndexes():
            self.row_picked.emit(self._examples[index.row()].row)


class ProfilesView(QWidget):
    row_picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.table = ProfilesTable()
        self.note = label(role="muted", name=tr("About the profiles"), wrap=True)
        self.chosen = LiveLabel(tr("Chosen class"), "strong")
        self.sentence = label(name=tr("In words"), wrap=True)
        self.sentence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.typical, self.farthest = (
            ExampleList(tr("Typical rows")),
            ExampleList(tr("Farthest rows")),
        )
        self._profiles: Profiles | None = None
        self._names: Sequence[str] = ()
        lists = []
        for each, other in ((self.typical, self.farthest), (self.farthest, self.typical)):
            each.row_picked.connect(self.row_picked)
            each.row_picked.connect(lambda _, other=other: other.clearSelection())
            lists.append(column(label(each.accessibleName(), "muted"), each))
            lists[-1].setStretch(1, 1)
        side = column(self.chosen, self.sentence, row(*lists))
        side.setStretch(2, 1)
        both = row(column(self.table, self.note), side)
        both.setStretch(0, 5)
        both.setStretch(1, 1)
        self.setLayout(column(both, margin=6))
        self.setFocusProxy(self.table)
        self.table.selectionModel().currentRowChanged.connect(self._show_examples)

    def show_profiles(
        self,
        profiles: Profiles | None,
        identities: Identities,
        stability: Stability | None,
        remark: str,
    ) -> None:
        """A remark takes the place of the key below the table."""
        self._profiles, self._names = profiles, identities.names
        texts = validity.stability_texts(stability) if stability else []
        self.table.show_profiles(profiles, identities, texts)
        key = tr(
            "Orange means are high, blue ones low. A column's % is how much of it the classes "
            "explain. Grey ones were not used."
        )
        sample = validity.stability_sample(stability) if stability else []
        self.note.setText(remark or " ".join([key, *sample]))
        self._show_examples()

    def _show_examples(self) -> None:
        classes = self._profiles.classes if self._profiles else []
        chosen = min(max(self.table.currentIndex().row(), 0), len(classes) - 1)
        self.chosen.setText(tr("Class {name}", name=self._names[chosen]) if classes else "")
        self.sentence.setText(classes[chosen].sentence if classes else "")
        self.typical.show_examples(classes[chosen].typical if classes else [])
        self.farthest.show_examples(classes[chosen].farthest if classes else [])
