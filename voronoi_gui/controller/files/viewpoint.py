"""The view that a workspace stores: taken from the window, and put back."""

from voronoi_gui.controller.presenter import Presenter
from voronoi_gui.model.workspace import View
from voronoi_gui.views.canvas.scene import SWITCHES
from voronoi_gui.views.main_window import MainWindow


def current_view(window: MainWindow) -> View:
    actions = window.commands
    switches = {name: actions[name].isChecked() for name in SWITCHES}
    return View(window.canvas.view.box, actions["equal_axes"].isChecked(), switches, window.panel)


def restore_view(window: MainWindow, presenter: Presenter, view: View) -> None:
    for name in SWITCHES:
        window.commands[name].setChecked(view.switches.get(name, False))
    window.show_panel(view.panel)
    if view.box is not None:
        presenter.look_at(view.box, view.equal_axes)
