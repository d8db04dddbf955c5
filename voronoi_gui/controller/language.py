"""The window's language: the system's, unless one was chosen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from voronoi_gui.controller.preferences import stored_settings
from voronoi_gui.translation import LANGUAGES, system_language, tr, use_language

_QT_WORDS = "Qt's own words"


def wanted_language() -> str:
    stored = str(stored_settings().value("language", "", str))
    # A program started from the Dock on macOS has no locale in its environment.
    desktop = [name[:2] for name in QLocale.system().uiLanguages()]
    return stored if stored in LANGUAGES else system_language(desktop)


def speak(language: str) -> None:
    """For every window made from now on, Qt's standard buttons and dialogs included."""
    use_language(language)
    application = QCoreApplication.instance()
    assert application is not None
    translator = application.findChild(QTranslator, _QT_WORDS) or QTranslator(application)
    translator.setObjectName(_QT_WORDS)
    application.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if language != "en" and translator.load(f"qtbase_{language}", folder):
        application.installTranslator(translator)


def offer_languages(menu: QMenu, changed: Callable[[], object]) -> None:
    def choose(language: str) -> None:
        stored_settings().setValue("language", language)
        changed()

    group, stored = QActionGroup(menu), stored_settings().value("language", "", str)
    for language, name in {"": tr("As the &System"), **LANGUAGES}.items():
        action = group.addAction(menu.addAction(name, partial(choose, language)))
        action.setCheckable(True)
        action.setChecked(language == stored)
