"""What the window remembers between launches, and its theme."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QObject, QSettings, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from voronoi_gui.controller.presenter import Presenter
from voronoi_gui.views.main_window import MainWindow
from voronoi_gui.views.theme import DARK, LIGHT, palette, style_sheet

_THEMES = ("theme_system", "theme_light", "theme_dark")
_REMEMBERED = ("trails", "lines")
_MOST_RECENT = 10
_PRESENTATION_ZOOM = 2.0


def stored_settings() -> QSettings:
    return QSettings(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, "voronoi-gui", "settings"
    )


class Preferences(QObject):
    def __init__(self, window: MainWindow, presenter: Presenter) -> None:
        super().__init__(window)
        self._window, self._presenter, self._actions = window, presenter, window.commands
        self._settings = stored_settings()
        theme = self._settings.value("theme", _THEMES[0], str)
        self._actions[str(theme) if theme in _THEMES else _THEMES[0]].setChecked(True)
        for name in _REMEMBERED:
            action = self._actions[name]
            action.setChecked(bool(self._settings.value(name, action.isChecked(), bool)))
        if self._settings.contains("legend"):
            presenter.legend_choice = bool(self._settings.value("legend", True, bool))
        self._actions.bind(**dict.fromkeys(_THEMES, self._apply_theme), presentation=self._present)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        window.closed.connect(self.remember)
        self._apply_theme()

    def restore_layout(self) -> None:
        geometry = self._settings.value("geometry")
        if isinstance(geometry, QByteArray):
            self._window.restoreGeometry(geometry)
        self._window.show_panel(str(self._settings.value("panel", "", str)))

    @property
    def recent_files(self) -> list[Path]:
        names = self._settings.value("recent", [], list)
        return [Path(str(name)) for name in names] if isinstance(names, list) else []

    @property
    def folder(self) -> Path:
        return next((path.parent for path in self.recent_files), Path.cwd())

    def note_file(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent_files])
        self._settings.setValue("recent", [str(each) for each in paths][:_MOST_RECENT])

    def forget_files(self) -> None:
        self._settings.remove("recent")

    @property
    def _zoom(self) -> float:
        return _PRESENTATION_ZOOM if self._actions["presentation"].isChecked() else 1.0

    def _apply_theme(self) -> None:
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = (
            system_dark
            if self._actions["theme_system"].isChecked()
            else self._actions["theme_dark"].isChecked()
        )
        theme = DARK if dark else LIGHT
        QApplication.setPalette(palette(theme))
        self._window.setPalette(palette(theme))
        self._window.setStyleSheet(
            style_sheet(theme, max(QApplication.font().pointSizeF(), 9.5), self._zoom)
        )
        self._actions.use_theme(theme)
        self._presenter.display_with(theme=theme, zoom=self._zoom)

    def _present(self) -> None:
        """The type is large only in full screen, or it would stretch the window."""
        if self._actions["presentation"].isChecked():
            self._window.start_presenting()
            self._apply_theme()
        else:
            self._apply_theme()
            self._window.stop_presenting()

    def remember(self) -> None:
        if self._presenter.legend_choice is not None:
            self._settings.setValue("legend", self._presenter.legend_choice)
        self._settings.setValue(
            "theme", next(name for name in _THEMES if self._actions[name].isChecked())
        )
        for name in _REMEMBERED:
            self._settings.setValue(name, self._actions[name].isChecked())
        self._settings.setValue("geometry", self._window.usual_geometry)
        self._settings.setValue("panel", self._window.panel)
        self._settings.sync()
