"""Asks which exercises to make, and where to put them."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QWidget

from voronoi_gui.core.analysis.exercises import (
    MAX_EXERCISE_CLASSES,
    MAX_EXERCISE_POINTS,
    MAX_EXERCISES,
)
from voronoi_gui.translation import tr
from voronoi_gui.views.dialogs.messages import Question
from voronoi_gui.views.widgets import button, form, label, row, spin


@dataclass(frozen=True)
class ExerciseOrder:
    folder: Path
    count: int = 10
    points: int = 8
    k: int = 2
    seed: int = 0
    tie: bool = False
    stuck: bool = False


def choose_exercises(parent: QWidget, last: ExerciseOrder) -> ExerciseOrder | None:
    dialog = Question(parent, tr("Make Exercises"))
    count = spin(tr("Exercises"), 1, MAX_EXERCISES, last.count)
    points = spin(tr("Points in each"), last.k + 1, MAX_EXERCISE_POINTS, last.points)
    k = spin(tr("Classes in each"), 2, MAX_EXERCISE_CLASSES, last.k)
    k.valueChanged.connect(lambda value: points.setMinimum(value + 1))
    seed = spin(tr("Seed"), 0, 2**31 - 1, last.seed)
    seed.setToolTip(tr("The same choices give the same exercises. Another seed gives others."))
    tie = _tick(tr("One point is equally near to two centres"), last.tie)
    stuck = _tick(tr("The run ends at a partition that is not the best"), last.stuck)
    folder, browse = QLineEdit(str(last.folder)), button(tr("Browse…"))
    folder.setAccessibleName(tr("Folder"))
    folder.textChanged.connect(lambda text: dialog.ok.setEnabled(bool(text.strip())))

    def choose_folder() -> None:
        chosen = QFileDialog.getExistingDirectory(dialog, tr("Folder"), folder.text())
        folder.setText(chosen or folder.text())

    browse.clicked.connect(choose_folder)
    about = tr(
        "Writes a question sheet and an answer key as PDF, LaTeX and Markdown, "
        "and a workspace for each exercise that opens in Practice."
    )
    dialog.lay_out(
        label(about, "muted", wrap=True),
        form(*((box.accessibleName(), box) for box in (count, points, k, seed))),
        *(tie, stuck, row(label(tr("Folder")), folder, browse)),
    )
    dialog.setMinimumWidth(dialog.fontMetrics().averageCharWidth() * 70)
    if not dialog.confirmed():
        return None
    path = last.folder.parent / Path(folder.text().strip()).expanduser()
    numbers = count.value(), points.value(), k.value(), seed.value()
    return ExerciseOrder(path, *numbers, tie.isChecked(), stuck.isChecked())


def _tick(text: str, checked: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(checked)
    box.setAccessibleName(text)
    return box
