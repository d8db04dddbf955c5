"""The view that a workspace stores: taken from the window, and put back."""

from voronoi_gui.controller.presenter import Presenter
from voronoi_gui.model.scene_file import View
from voronoi_gui.views.canvas.scene import SWITCHES
from voronoi_gui.views.main_window import MainWindow


def current_view(window: MainWindow) -> View:
    actions, panel = window.commands, window.classes_panel
    docks = {"classes": window.classes_dock} | {
        name: dock for name, dock in window.docks.items() if not dock.isHidden()
    }
    return View(
        window.canvas.view.box,
        actions["equal_axes"].isChecked(),
        {name: actions[name].isChecked() for name in SWITCHES},
        sorted(docks, key=lambda name: not docks[name].visibleRegion().isEmpty()),
        panel.method.currentText(),
        panel.seed.value(),
    )


def restore_view(window: MainWindow, presenter: Presenter, view: View) -> None:
    for name in SWITCHES:
        window.commands[name].setChecked(view.switches.get(name, False))
    for name, dock in window.docks.items():
        dock.setVisible(name in view.docks)
    for name in view.docks:
        window.docks.get(name, window.classes_dock).raise_()
    window.classes_panel.method.setCurrentText(view.start_method)
    window.classes_panel.seed.setValue(view.seed)
    presenter.look_at(view.box, view.equal_axes)
