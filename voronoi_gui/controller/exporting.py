"""Pictures, animations and small tables, for use elsewhere."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QSize
from PySide6.QtGui import QGuiApplication, QImage

from voronoi_gui import files
from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.presenter import Presenter
from voronoi_gui.controller.saving import Saving
from voronoi_gui.controller.session import Session
from voronoi_gui.core.checks import InputError
from voronoi_gui.model import reports
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.views.canvas.figure import Figure
from voronoi_gui.views.canvas.scene import Scene
from voronoi_gui.views.dialogs import messages
from voronoi_gui.views.dialogs.choices import choose_size
from voronoi_gui.views.main_window import MainWindow

_PICTURES = {
    "png": "PNG image (*.png)",
    "svg": "SVG drawing (*.svg)",
    "pdf": "PDF document (*.pdf)",
}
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
            export_centres=lambda: self._export_table("centres", reports.centre_table),
            export_summary=lambda: self._export_table("classes", reports.summary_table),
            copy_picture=self._copy_picture,
        )

    @property
    def _scene(self) -> Scene:
        return replace(self._presenter.scene, phase=1.0)

    def _size(self, width: int) -> QSize:
        view = self._window.canvas.view
        return QSize(width, 2 * round(width * min(max(view.height / view.width, 0.4), 1.5) / 2))

    def _figure(self, size: QSize) -> Figure:
        canvas = self._window.canvas
        return Figure(canvas.view.box, canvas.aspect, size.width(), size.height())

    def _export_picture(self) -> None:
        path = self._choose("Export Picture", ".png", list(_PICTURES.values()))
        if path is None:
            return
        kind = path.suffix.lower().removeprefix(".")
        if kind not in _PICTURES:
            self._session.jobs.report(
                InputError("A picture's name must end in .png, .svg or .pdf.")
            )
            return
        png = kind == "png"
        if (
            size := choose_size(self._window, self._size(_PICTURE_WIDTH))
            if png
            else self._size(_ANIMATION_WIDTH)
        ):
            figure, scene = self._figure(size), self._scene
            self._write(path, lambda _: _store(path, figure.encoded(scene, kind)))

    def _export_run(self) -> None:
        from voronoi_gui.controller.film import animated_gif  # Pillow is not needed at launch

        if path := self._choose("Export Run", ".gif", ["Animated GIF (*.gif)"]):
            figure, scene = self._figure(self._size(_ANIMATION_WIDTH)), self._scene
            self._write(path, lambda task: _store(path, animated_gif(figure, scene, task)))

    def _export_table(
        self, name: str, table: Callable[[Snapshot], tuple[list[str], reports.Rows]]
    ) -> None:
        snapshot = self._session.snapshot
        if path := self._choose(f"Export {name.title()}", f"-{name}.csv", [messages.CSV]):
            self._write(
                path, lambda _: files.write_rows(path, *table(snapshot), snapshot.state.sheet.table)
            )

    def _copy_picture(self) -> None:
        figure, scene = self._figure(self._size(_PICTURE_WIDTH)), self._scene

        def copy(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self._session.said.emit("Copied the picture.")

        self._session.jobs.start("copy", lambda _: figure.image(scene), copy, "Drawing")

    def _choose(self, title: str, ending: str, kinds: list[str]) -> Path | None:
        return messages.file_to_save(
            self._window, title, self._saving.suggested_path(ending), kinds
        )

    def _write(self, path: Path, work: Callable[[Task], object]) -> None:
        said = self._session.said
        self._session.jobs.start(
            f"export {path}",
            work,
            lambda _: said.emit(f"Exported {path.name}."),
            f"Exporting {path.name}",
        )


def _store(path: Path, content: bytes) -> None:
    with files.atomic_write(path) as file:
        file.write(content)
