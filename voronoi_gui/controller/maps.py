"""What only a map has: each class's distances on the ground, and its territories as a file."""

from PySide6.QtCore import QObject, QTimer

from voronoi_gui.controller.files.exporting import export, store
from voronoi_gui.controller.files.saving import Saving
from voronoi_gui.controller.session import Session
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports.geojson import cells_as_geojson
from voronoi_gui.model.reports.reaches import class_reaches
from voronoi_gui.translation import tr, translatable
from voronoi_gui.views.dialogs.file_choosers import FileKind, file_to_save
from voronoi_gui.views.main_window import MainWindow

_GEOJSON = FileKind(translatable("GeoJSON"), (".geojson", ".json"))
_SLOT = "reaches"
_FEW_PLACES = 10_000  # these are measured on every frame
_REST_MS = 150  # more wait for a pause in the drag


class Maps(QObject):
    def __init__(self, window: MainWindow, session: Session, saving: Saving) -> None:
        super().__init__(window)
        self._window, self._session, self._saving = window, session, saving
        self._table = window.classes_panel.table
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._measure)
        session.shown.connect(self._follow)
        window.commands.bind(export_cells=self._export)

    def _follow(self, snapshot: Snapshot) -> None:
        self._session.jobs.drop(_SLOT)
        self._rest.stop()
        if snapshot.state.map is None or snapshot.n <= _FEW_PLACES:
            self._table.show_reaches(class_reaches(snapshot))
        else:
            self._table.show_reaches([])
            self._rest.start()

    def _measure(self) -> None:
        snapshot = self._session.snapshot
        self._session.jobs.start(
            _SLOT, lambda task: class_reaches(snapshot, task), self._table.show_reaches
        )

    def _export(self) -> None:
        snapshot, suggested = self._session.snapshot, self._saving.suggested_path("-cells.geojson")
        if path := file_to_save(self._window, tr("Export Territories"), suggested, [_GEOJSON]):
            export(self._session, path, lambda task: store(path, cells_as_geojson(snapshot, task)))
