"""The report, the model, and classifying another file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject

from voronoi_gui import files
from voronoi_gui.controller.files.exporting import export
from voronoi_gui.controller.files.reading import read_then
from voronoi_gui.controller.files.saving import Saving
from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.presenter import Presenter
from voronoi_gui.controller.session import Session
from voronoi_gui.model.classifying.classifier import Classifier, departures
from voronoi_gui.model.classifying.model_file import read_model, write_model
from voronoi_gui.model.describing.description import Description
from voronoi_gui.model.describing.members import Members, with_details
from voronoi_gui.model.describing.page import write_report
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports.sources import blame, changes_saved, rows_classified
from voronoi_gui.translation import tr, translatable
from voronoi_gui.views.dialogs import messages
from voronoi_gui.views.dialogs.file_choosers import (
    CSV,
    TABLES,
    FileKind,
    file_to_open,
    file_to_save,
    with_ending,
)
from voronoi_gui.views.dialogs.messages import Button
from voronoi_gui.views.main_window import MainWindow

_HTML = FileKind(translatable("Web page"), (".html", ".htm"))
_MODEL = FileKind(translatable("Model"), (".json",))
_SLOT = "model"


class Reporting(QObject):
    def __init__(
        self, window: MainWindow, session: Session, presenter: Presenter, saving: Saving
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._saving = window, session, saving
        window.commands.bind(
            export_report=lambda: session.when_ready(self._export_report),
            save_model=lambda: session.when_ready(self._save_model),
            classify_file=lambda: session.when_ready(self._choose_classifier),
        )

    @property
    def _folder(self) -> Path:
        return self._saving.suggested_path("").parent

    def _export_report(self, snapshot: Snapshot) -> None:
        document, suggested = self._session.document, self._saving.suggested_path("-report.html")
        title, seed = document.title, document.settings.seed
        if snapshot.classes is None:
            return
        if path := file_to_save(self._window, tr("Export Report"), suggested, [_HTML]):
            export(
                self._session,
                path,
                lambda task: write_report(path, Description.of(snapshot, seed, task), title),
            )

    def _save_model(self, snapshot: Snapshot) -> None:
        def save(classifier: Classifier) -> None:
            suggested = self._saving.suggested_path("-model.json")
            if path := file_to_save(self._window, tr("Save Model"), suggested, [_MODEL]):
                export(self._session, path, lambda _: write_model(path, classifier))

        self._with_classifier(snapshot, save)

    def _with_classifier(self, snapshot: Snapshot, use: Callable[[Classifier], object]) -> None:
        """Unless it would give other classes than those on screen, and the user minds."""

        def make(_: Task) -> tuple[Classifier, list[str]]:
            classifier = Classifier.of(snapshot)
            return classifier, departures(snapshot, classifier)

        def offer(outcome: tuple[Classifier, list[str]]) -> None:
            classifier, changes = outcome
            question = " ".join([*changes, tr("Go on with the nearest centroid?")])
            if not changes or messages.confirm(self._window, question):
                use(classifier)

        self._session.jobs.start(_SLOT, make, offer, tr("Making the model"))

    def _choose_classifier(self, snapshot: Snapshot) -> None:
        answer = Button.No
        if snapshot.classes is not None:
            question = tr("Classify by the classes on screen? Choose No to open a saved model.")
            buttons = Button.Yes | Button.No | Button.Cancel
            answer = messages.ask(self._window, question, buttons, Button.Yes)
        if answer == Button.Yes:
            self._with_classifier(snapshot, self._classify)
        elif answer == Button.No and (
            path := file_to_open(self._window, tr("Open a Model"), self._folder, _MODEL)
        ):
            title = tr("Opening {name}", name=path.name)
            self._session.jobs.start(_SLOT, lambda _: read_model(path), self._classify, title)

    def _classify(self, classifier: Classifier) -> None:
        source = file_to_open(self._window, tr("Classify a File"), self._folder, TABLES)
        if source is None:
            return
        suggested = with_ending(source, "-classified.csv")
        target = file_to_save(self._window, tr("Save the Classified Rows"), suggested, [CSV])
        if target is None:
            return
        detailed, seed = self._saving.with_details, self._session.document.settings.seed

        def classify(table: files.Table, task: Task) -> str:
            sheet, notes = files.Sheet(table), list[str]()
            found = classifier.classify(sheet, task)
            classes = found.classes
            if detailed and len(classes.rows):
                classes, notes = with_details(classes, Members.of_new(found), seed, task)
            stamp = table.stamp if target.resolve() == source.resolve() else None
            changes = changes_saved(files.write_table(target, sheet, classes, task, stamp))
            counts = rows_classified(len(classes.rows), len(found.skipped))
            saved = tr("Saved {name}.", name=target.name)
            skipped = [blame(found.skipped_for)] if found.skipped_for else []
            return " ".join([counts, saved, *changes, *notes, *skipped])

        announce = self._session.announced.emit
        read_then(self._window, self._session.jobs, f"export {target}", source, classify, announce)
