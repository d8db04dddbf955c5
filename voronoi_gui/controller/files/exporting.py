"""Pictures, animations and small tables, for use elsewhere."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QSize
from PySide6.QtGui import QGuiApplication, QImage

from voronoi_gui import files
from voronoi_gui.controller.files.film import animated_gif
from voronoi_gui.controller.files.saving import Saving
from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.presenter import Presenter
from voronoi_gui.controller.session import Session
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports.reuse import centre_table
from voronoi_gui.model.reports.sources import changes_saved
from voronoi_gui.model.reports.tables import Cells, summary_table
from voronoi_gui.translation import tr
from voronoi_gui.views.canvas.figure import Figure
from voronoi_gui.views.canvas.number_line import is_line
from voronoi_gui.views.canvas.scene import Scene
from voronoi_gui.views.dialogs.choices import choose_size
from voronoi_gui.views.dialogs.file_choosers import CSV, GIF, PDF, PNG, SVG, FileKind, file_to_save
from voronoi_gui.views.drawing.pages import PageDrawing
from voronoi_gui.views.main_window import MainWindow

_PICTURE_WIDTH = 1800
_ANIMATION_WIDTH = 900


class Exporting(QObject):
    def __init__(
        self, window: MainWindow, session: Session, presenter: Presenter, saving: Saving
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._presenter, self._saving = (
            window,
            session,
            presenter,
            saving,
        )
        window.commands.bind(
            export_picture=self._export_picture,
            export_run=self._export_run,
            export_centres=lambda: self._export_table(
                tr("Export Centres"), "-centres.csv", centre_table
            ),
            export_summary=lambda: self._export_table(
                tr("Export Classes"), "-classes.csv", summary_table
            ),
            copy_picture=lambda: copy_picture(session, self._figure, self._shape, self._scene),
        )

    @property
    def _scene(self) -> Scene:
        """At the usual size of type, even during a presentation."""
        scene, actions = self._presenter.scene, self._window.commands
        display = replace(
            scene.display,
            zoom=1.0,
            cells=not actions["omit_cells"].isChecked(),
            centres=not actions["omit_centres"].isChecked(),
            inertias=not actions["omit_inertias"].isChecked(),
        )
        return replace(scene, display=display, phase=1.0)

    @property
    def _shape(self) -> float:
        view = self._window.canvas.view
        return min(
            max(view.height / view.width, 0.4), 0.5 if is_line(self._scene.snapshot) else 1.5
        )

    def _figure(self, size: QSize) -> Figure:
        canvas = self._window.canvas
        return Figure(canvas.view.box, canvas.aspect, size.width(), size.height())

    def _export_picture(self) -> None:
        suggested = self._saving.suggested_path(".png")
        export_picture(
            self._window, self._session, suggested, self._figure, self._shape, self._scene
        )

    def _export_run(self) -> None:
        if path := self._choose(tr("Export Run"), ".gif", [GIF]):
            figure, scene = self._figure(_size(_ANIMATION_WIDTH, self._shape)), self._scene
            export(self._session, path, lambda task: store(path, animated_gif(figure, scene, task)))

    def _export_table(self, title: str, ending: str, table: Callable[[Snapshot], Cells]) -> None:
        snapshot = self._session.snapshot
        if path := self._choose(title, ending, [CSV]):
            export(self._session, path, lambda _: write_cells(path, table(snapshot), snapshot))

    def _choose(self, title: str, ending: str, kinds: list[FileKind]) -> Path | None:
        return file_to_save(self._window, title, self._saving.suggested_path(ending), kinds)


def export_picture[Subject](
    window: MainWindow,
    session: Session,
    suggested: Path,
    drawing_of: Callable[[QSize], PageDrawing[Subject]],
    shape: float,
    subject: Subject,
) -> None:
    """Ask for a file, and for an image's size. `shape` is the usual height for a width of 1."""
    path = file_to_save(window, tr("Export Picture"), suggested, [PNG, SVG, PDF])
    if path is None:
        return
    size: QSize | None = _size(_ANIMATION_WIDTH, shape)
    if PNG.names(path):
        size = choose_size(window, _size(_PICTURE_WIDTH, shape))
    if size:
        drawing, kind = drawing_of(size), path.suffix[1:].lower()
        export(session, path, lambda _: store(path, drawing.encoded(subject, kind)))


def copy_picture[Subject](
    session: Session,
    drawing_of: Callable[[QSize], PageDrawing[Subject]],
    shape: float,
    subject: Subject,
) -> None:
    def copy(image: QImage) -> None:
        QGuiApplication.clipboard().setImage(image)
        session.announced.emit(tr("Copied the picture."))

    drawing = drawing_of(_size(_PICTURE_WIDTH, shape))
    session.jobs.start("copy", lambda _: drawing.image(subject), copy, tr("Drawing"))


def _size(width: int, shape: float) -> QSize:
    return QSize(width, 2 * round(width * shape / 2))


def export(session: Session, path: Path, work: Callable[[Task], files.SaveReport | None]) -> None:
    """Write a file in the background, and say so."""

    def announce(report: files.SaveReport | None) -> None:
        changes = changes_saved(report or files.SaveReport())
        session.announced.emit(" ".join([tr("Exported {name}.", name=path.name), *changes]))

    session.jobs.start(f"export {path}", work, announce, tr("Exporting {name}", name=path.name))


def write_cells(path: Path, cells: Cells, snapshot: Snapshot) -> files.SaveReport:
    """In the style of the open file."""
    return files.write_rows(path, list(map(str, cells[0])), cells[1:], snapshot.state.sheet.table)


def store(path: Path, content: bytes) -> None:
    with files.atomic_write(path) as file:
        file.write(content)
