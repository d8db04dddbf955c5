"""Builds Ward's hierarchy, and shows its cuts on the canvas."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from PySide6.QtGui import QGuiApplication

from voronoi_gui.controller.files.exporting import copy_picture, export_picture
from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.panels.base import Panel, PanelContext
from voronoi_gui.core.checks import InputError
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.pictures.hierarchy import PointSet, WardTree
from voronoi_gui.model.state import State
from voronoi_gui.text.working import Line, as_latex, as_markdown
from voronoi_gui.translation import tr
from voronoi_gui.views.panels.hierarchy.figure import TreeFigure
from voronoi_gui.views.panels.hierarchy.panel import HierarchyView

_SHAPE = 0.62  # an exported picture's height, for a width of 1
_SETTLING_SECONDS = 0.2  # so that long work does not compete with a drag
_FEW_POINTS = 10_000


class HierarchyPanel(Panel):
    view: HierarchyView

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.view = view = HierarchyView()
        self._points: PointSet | None = None
        self._tree: WardTree | None = None
        self._author = object()
        self._building = self.calculation(
            _tree, self._adopt, tr("Building the hierarchy"), self._fail
        )
        self._working = self.calculation(_settled_lines, view.board.show_lines)
        view.tree.grabbed.connect(self._begin_edit)
        view.tree.cut_moved.connect(self._cut)
        view.tree.pointed.connect(self._light)
        view.k.valueChanged.connect(self._cut_once)
        view.cut.clicked.connect(self._cut_or_retry)
        view.split.clicked.connect(lambda: self._cut_once(view.k.value() + 1))
        view.merge.clicked.connect(lambda: self._cut_once(view.k.value() - 1))
        view.extent.activated.connect(lambda: self.refresh(self.session.snapshot))
        view.export_picture.triggered.connect(self._export)
        view.copy_picture.triggered.connect(
            lambda: copy_picture(self.session, TreeFigure, _SHAPE, view.tree.look)
        )
        view.copy_latex.triggered.connect(lambda: self._copy(as_latex, "LaTeX"))
        view.copy_markdown.triggered.connect(lambda: self._copy(as_markdown, "Markdown"))

    def refresh(self, snapshot: Snapshot) -> None:
        if not snapshot.space.has_mass:
            self._building.forget()
            self._do_without(tr("There is no hierarchy until there are points."))
            return
        self._points = PointSet.of(snapshot)
        if self._building.request(self._points):
            self._do_without(tr("Building the hierarchy…"))
        if self._tree is not None:
            self._show(self._tree, snapshot)

    def _show(self, tree: WardTree, snapshot: Snapshot) -> None:
        state = self.session.document.state
        if not (self._serves(state) and tree.shown_k(state)):
            state = snapshot.state
        top = tree.top(snapshot, state)
        ignored = tr("Fixed centres play no part in the hierarchy, and a cut lets them go.")
        self.view.show_tree(top, tree.most_classes, ignored if state.fixed else "")
        self._working.request(self._merges_wanted(tree, state))

    def _serves(self, state: State) -> bool:
        return self._points is not None and self._points.serves(state)

    def _merges_wanted(self, tree: WardTree, state: State) -> _WantedMerges:
        k = None if self.view.all_merges else self.view.k.value()
        return _WantedMerges(tree, k, (state.sheet, state.label_column), state)

    def _adopt(self, tree: WardTree) -> None:
        self._tree = tree
        self.refresh(self.session.snapshot)

    def _do_without(self, reason: str, may_retry: bool = False) -> None:
        self._tree = None
        self._working.forget()
        self.view.show_reason(reason, may_retry)

    def _fail(self, error: Exception) -> None:
        if isinstance(error, InputError):
            self._do_without(str(error))
        else:
            self._do_without(tr("Stopped. Show starts again."), may_retry=True)
            self.session.jobs.report(error)

    def _begin_edit(self) -> None:
        self._author = object()

    def _cut_or_retry(self) -> None:
        if self._tree is None:
            self._building.forget()
            self.refresh(self.session.snapshot)
        else:
            self._cut_once(self.view.k.value())

    def _cut_once(self, k: int) -> None:
        self._begin_edit()
        self._cut(k)

    def _cut(self, k: int) -> None:
        tree, session = self._tree, self.session
        if tree is None or not self._serves(session.document.state):
            return
        if 1 <= k <= tree.most_classes and k != tree.shown_k(session.document.state):
            session.apply(tr("Cut Hierarchy"), lambda state: tree.cut(state, k), self._author)
            self.refresh(session.snapshot)

    def _light(self, node: int | None) -> None:
        tree = self._tree
        self.presenter.highlight(None if node is None or tree is None else tree.rows_under(node))

    def _export(self) -> None:
        suggested = self.saving.suggested_path("-hierarchy.png")
        export_picture(
            self.window, self.session, suggested, TreeFigure, _SHAPE, self.view.tree.look
        )

    def _copy(self, written: Callable[[list[Line]], str], name: str) -> None:
        def copy(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self.session.announced.emit(tr("Copied the working as {markup}.", markup=name))

        assert self._tree is not None
        wanted = self._merges_wanted(self._tree, self.session.snapshot.state)
        self.session.jobs.start(
            "copy", lambda task: written(wanted.lines(task)), copy, tr("Copying")
        )


@dataclass(frozen=True)
class _WantedMerges:
    tree: WardTree
    k: int | None  # that the merge leaves; None for all merges
    names: object  # what the points' names depend on
    state: State = field(compare=False)

    def lines(self, task: Task) -> list[Line]:
        if self.k is None:
            return self.tree.working(self.state, 1, task)
        return self.tree.working_of_merge(self.state, self.k)


def _tree(task: Task, points: PointSet) -> WardTree:
    _settle(task, points.cloud.n)
    return WardTree.of(points.cloud, task)


def _settled_lines(task: Task, wanted: _WantedMerges) -> list[Line]:
    _settle(task, wanted.tree.cloud.n)
    return wanted.lines(task)


def _settle(task: Task, n: int) -> None:
    if n > _FEW_POINTS:
        time.sleep(_SETTLING_SECONDS)
        task.report()
