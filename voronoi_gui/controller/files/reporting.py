"""The report, the model, and classifying another file."""

from PySide6.QtCore import QObject

from voronoi_gui.controller.files.saving import Saving
from voronoi_gui.controller.presenter import Presenter
from voronoi_gui.controller.session import Session
from voronoi_gui.views.main_window import MainWindow


class Reporting(QObject):
    def __init__(
        self, window: MainWindow, session: Session, presenter: Presenter, saving: Saving
    ) -> None:
        super().__init__(window)
