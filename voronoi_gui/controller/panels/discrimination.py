"""Choosing a reference and a rule, and classifying new points."""

from dataclasses import replace
from pathlib import Path

from voronoi_gui import files
from voronoi_gui.controller.files.exporting import export, write_cells
from voronoi_gui.controller.files.reading import read_then
from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.panels.base import Panel, PanelContext
from voronoi_gui.core.analysis.discrimination import RULES
from voronoi_gui.core.arrays import Floats
from voronoi_gui.model.assignment import Assignment
from voronoi_gui.model.edits import class_edits
from voronoi_gui.model.evaluation import RuleSnapshot, Snapshot
from voronoi_gui.model.reports.comparing import CrossTable, against_reference, agreement
from voronoi_gui.model.reports.reuse import classes_by_rule, points_like
from voronoi_gui.model.reports.sources import changes_saved, rows_classified
from voronoi_gui.model.reports.tables import query_table
from voronoi_gui.model.state import State
from voronoi_gui.text.discrimination import error_record
from voronoi_gui.translation import tr
from voronoi_gui.views.dialogs.file_choosers import CSV, TABLES, file_to_open, file_to_save
from voronoi_gui.views.panels.discrimination import DiscriminationView
from voronoi_gui.views.widgets import offer

_NONE, _ON_SCREEN, _FIRST_COLUMN = range(3)
_MOST_DRAWN = 100_000  # of the rows of a classified file


class DiscriminationPanel(Panel):
    view: DiscriminationView

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.view = DiscriminationView(self.window.commands)
        self._cross_table = self.calculation(
            lambda _, *sides: against_reference(*sides), self._show_cross_table
        )
        self.view.setFocusProxy(self.view.reference)
        self.view.reference.activated.connect(self._set_reference)
        self.view.rule.activated.connect(self._set_rule)
        self.view.classify_file.clicked.connect(self._classify_file)
        self.view.save_new.clicked.connect(self._save_new_points)
        self.view.clear_new.clicked.connect(
            lambda: self.session.apply(
                tr("Clear New Points"), lambda state: replace(state, queries=None)
            )
        )

    def refresh(self, snapshot: Snapshot) -> None:
        self._show_choices(snapshot)
        reference, classes = snapshot.state.reference, snapshot.identities
        if reference and snapshot.classes and not isinstance(snapshot, RuleSnapshot):
            self._cross_table.request(snapshot, reference)
            return
        self._cross_table.forget()
        if isinstance(snapshot, RuleSnapshot):
            found = snapshot.discrimination
            pointer = tr("The Working panel writes out the discriminant function.")
            self.view.summary.setText("\n".join([*error_record(found), pointer]))
            caption = tr("Reference down, predicted across")
            self.view.show_table(caption, found.confusion, classes, classes)
        elif reference:
            self.view.summary.setText(tr("Choose a rule to learn it from the reference."))
            self.view.clear_table()
        else:
            self.view.summary.setText(
                tr(
                    "Choose the known classes: a column, or those on screen. "
                    "They are set against the clustering, until you choose a rule to learn."
                )
            )
            self.view.clear_table()

    def _show_cross_table(self, table: CrossTable) -> None:
        invitation = tr("Choose a rule to learn it from the reference.")
        self.view.summary.setText(f"{agreement(table.counts)}\n{invitation}")
        caption = tr("Reference down, classes on screen across")
        self.view.show_table(caption, table.counts, table.down, table.across)

    def _show_choices(self, snapshot: Snapshot) -> None:
        state, view = snapshot.state, self.view
        reference, chosen = state.reference, _NONE
        if reference is not None:
            chosen = _ON_SCREEN if reference.column is None else _FIRST_COLUMN + reference.column
        offer(
            view.reference,
            [tr("None"), tr("Classes taken from the screen"), *state.sheet.names],
            chosen,
        )
        view.rule.setCurrentIndex(1 + RULES.index(state.rule) if state.rule else 0)
        view.rule.setEnabled(reference is not None)
        view.classify_file.setEnabled(isinstance(snapshot, RuleSnapshot))
        for each in (view.save_new, view.clear_new):
            each.setEnabled(isinstance(snapshot, RuleSnapshot) and state.queries is not None)

    def _set_reference(self, choice: int) -> None:
        def change(now: Snapshot, _: Task) -> State:
            reference = None
            if choice == _ON_SCREEN:
                reference = replace(now.as_assignment(), column=None)
            elif choice >= _FIRST_COLUMN:
                reference = Assignment.from_column(now.state.sheet, choice - _FIRST_COLUMN)
            return class_edits.set_reference(now.state, reference, now.state.rule)

        self.session.compute(tr("Choose Reference"), change)

    def _set_rule(self, choice: int) -> None:
        rule = RULES[choice - 1] if choice else None
        self.session.apply(
            tr("Choose Rule"), lambda state: class_edits.set_reference(state, state.reference, rule)
        )
        if rule is None:
            self.window.commands["reference_symbols"].setChecked(True)

    def _folder(self) -> Path:
        path = self.session.document.path
        return path.parent if path else Path.cwd()

    def _classify_file(self) -> None:
        snapshot = self.session.snapshot
        source = file_to_open(self.window, tr("Classify a File"), self._folder(), TABLES)
        if source is None or not isinstance(snapshot, RuleSnapshot):
            return
        suggested = source.with_name(f"{source.stem}-classified.csv")
        target = file_to_save(self.window, tr("Save the Classified Rows"), suggested, [CSV])
        if target is None:
            return

        def classify(table: files.Table, task: Task) -> tuple[Floats, str]:
            sheet = files.Sheet(table)
            rows, points = points_like(snapshot, sheet)
            stamp = table.stamp if target.resolve() == source.resolve() else None
            classes = classes_by_rule(snapshot, rows, points)
            changes = changes_saved(files.write_table(target, sheet, classes, task, stamp))
            saved = tr("Saved {name}.", name=target.name)
            counts = rows_classified(len(rows), sheet.n_rows - len(rows))
            return points, " ".join([counts, saved, *changes])

        def show(outcome: tuple[Floats, str]) -> None:
            points, report = outcome
            if 0 < len(points) <= _MOST_DRAWN and self.session.document.state is snapshot.state:
                self.session.apply(
                    tr("Classify File"), lambda state: class_edits.add_queries(state, points)
                )
            self.session.announced.emit(report)

        read_then(self.window, self.session.jobs, f"export {target}", source, classify, show)

    def _save_new_points(self) -> None:
        snapshot, suggested = self.session.snapshot, self._folder() / "new-points.csv"
        path = file_to_save(self.window, tr("Save New Points"), suggested, [CSV])
        if path and isinstance(snapshot, RuleSnapshot) and snapshot.state.queries is not None:
            cells = query_table(snapshot, snapshot.state.queries)
            export(self.session, path, lambda _: write_cells(path, cells, snapshot))
