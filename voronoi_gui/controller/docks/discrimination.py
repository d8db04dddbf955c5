"""Choosing a reference and a rule, and classifying new points."""

from dataclasses import replace
from pathlib import Path

from voronoi_gui import files
from voronoi_gui.controller.columns import READING
from voronoi_gui.controller.docks.manager import Desk, Panel
from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.reading import read_then
from voronoi_gui.controller.session import is_quick
from voronoi_gui.core.analysis.comparison import adjusted_rand_index
from voronoi_gui.core.analysis.discrimination import RULES
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.files import matching_columns
from voronoi_gui.model import class_edits
from voronoi_gui.model.assignment import Assignment
from voronoi_gui.model.comparing import against_reference
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.model.state import State
from voronoi_gui.text.discrimination import error_record
from voronoi_gui.text.numbers import counted
from voronoi_gui.views.dialogs import messages
from voronoi_gui.views.docks.discrimination import DiscriminationView
from voronoi_gui.views.widgets import offer

_SLOT = "cross-table"
_NONE, _ON_SCREEN, _FIRST_COLUMN = range(3)
_HINT = "Choose the known classes: a column, or those on screen. A rule is then learnt from them."
_MOST_DRAWN = 100_000  # of the rows of a classified file


class DiscriminationPanel(Panel):
    view: DiscriminationView

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = DiscriminationView(self.window.commands)
        self.view.setFocusProxy(self.view.reference)
        self.view.reference.activated.connect(self._set_reference)
        self.view.rule.activated.connect(self._set_rule)
        self.view.classify_file.clicked.connect(self._classify_file)
        self.view.save_new.clicked.connect(self._save_new_points)
        self.view.clear_new.clicked.connect(
            lambda: self.session.apply(
                "Clear New Points", lambda state: replace(state, queries=None)
            )
        )

    def refresh(self, snapshot: Snapshot) -> None:
        self._show_choices(snapshot)
        self.session.jobs.drop(_SLOT)
        reference, found, names = (
            snapshot.state.reference,
            snapshot.discrimination,
            snapshot.class_names,
        )
        if found is not None:
            self.view.summary.setText("\n".join(error_record(found)))
            self.view.show_table("Reference down, predicted across", found.confusion, names, names)
        elif reference is not None and snapshot.classes is not None:

            def show(table: Ints) -> None:
                self.view.summary.setText(f"Adjusted Rand index: {adjusted_rand_index(table):.4g}")
                self.view.show_table(
                    "Reference down, classes on screen across", table, reference.names, names
                )

            quick = is_quick(snapshot, 5)
            self.session.jobs.start(
                _SLOT, lambda _: against_reference(snapshot, reference), show, quick=quick
            )
        else:
            self.view.summary.setText(_HINT)
            self.view.clear_table()

    def conceal(self) -> None:
        self.session.jobs.drop(_SLOT)

    def _show_choices(self, snapshot: Snapshot) -> None:
        state, view = snapshot.state, self.view
        reference, chosen = state.reference, _NONE
        if reference is not None:
            chosen = _ON_SCREEN if reference.column is None else _FIRST_COLUMN + reference.column
        offer(view.reference, ["None", "Classes taken from the screen", *state.sheet.names], chosen)
        view.rule.setCurrentIndex(1 + RULES.index(state.rule) if state.rule else 0)
        view.rule.setEnabled(reference is not None)
        view.classify_file.setEnabled(snapshot.discrimination is not None)
        for each in (view.save_new, view.clear_new):
            each.setEnabled(snapshot.discrimination is not None and state.queries is not None)

    def _set_reference(self, choice: int) -> None:
        def change(now: Snapshot, _: Task) -> State:
            reference = None
            if choice == _ON_SCREEN:
                reference = replace(now.as_assignment(), column=None)
            elif choice >= _FIRST_COLUMN:
                reference = Assignment.from_column(now.state.sheet, choice - _FIRST_COLUMN)
            rule = now.state.rule if now.state.reference else RULES[0]
            return class_edits.set_reference(now.state, reference, rule)

        self.session.compute("Choose Reference", change, READING)

    def _set_rule(self, choice: int) -> None:
        rule = RULES[choice - 1] if choice else None
        self.session.apply(
            "Choose Rule", lambda state: class_edits.set_reference(state, state.reference, rule)
        )
        if rule is None:
            self.window.commands["reference_symbols"].setChecked(True)

    def _folder(self) -> Path:
        path = self.session.document.path
        return path.parent if path else Path.cwd()

    def _classify_file(self) -> None:
        snapshot = self.session.snapshot
        source = messages.file_to_open(
            self.window, "Classify a File", self._folder(), messages.TABLES
        )
        if source is None or snapshot.discrimination is None:
            return
        suggested = source.with_name(f"{source.stem}-classified.csv")
        target = messages.file_to_save(
            self.window, "Save the Classified Rows", suggested, [messages.CSV]
        )
        if target is None:
            return
        rule = snapshot.discrimination.rule

        def classify(table: files.Table, task: Task) -> tuple[Floats, int]:
            sheet = files.Sheet(table)
            rows, points = sheet.points(
                matching_columns(sheet, snapshot.state.sheet, snapshot.state.columns)
            )
            classes = files.Classes(rows, rule.predict(points), snapshot.class_names)
            files.write_table(target, sheet, classes, task)
            return points, sheet.n_rows - len(rows)

        def show(outcome: tuple[Floats, int]) -> None:
            points, skipped = outcome
            if 0 < len(points) <= _MOST_DRAWN and self.session.document.state is snapshot.state:
                self.session.apply(
                    "Classify File", lambda state: class_edits.add_queries(state, points)
                )
            report = f"Classified {counted(len(points), 'row')} into {target.name}."
            self.session.said.emit(report + f" Skipped {counted(skipped, 'row')}." * (skipped > 0))

        read_then(self.window, self.session.jobs, f"export {target}", source, classify, show)

    def _save_new_points(self) -> None:
        snapshot = self.session.snapshot
        state, found = snapshot.state, snapshot.discrimination
        path = messages.file_to_save(
            self.window, "Save New Points", self._folder() / "new-points.csv", [messages.CSV]
        )
        if path is None or found is None or state.queries is None:
            return
        pairs = zip(state.queries.tolist(), found.rule.predict(state.queries).tolist(), strict=True)
        rows = [[*point, snapshot.class_names[label]] for point, label in pairs]
        self.session.jobs.start(
            f"export {path}",
            lambda _: files.write_rows(
                path, [*state.column_names, files.CLASS_COLUMN], rows, state.sheet.table
            ),
            lambda _: self.session.said.emit(f"Saved {path.name}."),
        )
