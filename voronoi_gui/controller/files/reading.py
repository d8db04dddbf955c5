"""Reads a table for the window, asking how only if the file is ambiguous or the user wishes."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from voronoi_gui import files
from voronoi_gui.controller.jobs import Jobs, Task
from voronoi_gui.core.checks import InputError
from voronoi_gui.translation import tr
from voronoi_gui.views.dialogs.preview import PreviewDialog


class _NeedsOptions(Exception):
    def __init__(self, sheets: list[str], doubt: files.AmbiguousFile | None = None) -> None:
        self.sheets, self.doubt = sheets, doubt


def read_then[Outcome](
    parent: QWidget,
    jobs: Jobs,
    slot: str,
    path: Path,
    use: Callable[[files.Table, Task], Outcome],
    done: Callable[[Outcome], object],
    ask: bool = False,
) -> None:
    """`use` runs on the worker thread, and `done` gets its outcome on the GUI thread."""

    def start(options: files.ReadOptions | None) -> None:
        def work(task: Task) -> Outcome:
            sheets = files.sheet_names(path)
            if options is None and (ask or len(sheets) > 1):
                raise _NeedsOptions(sheets)
            try:
                return use(files.read_table(path, options or files.ReadOptions(), task), task)
            except files.AmbiguousFile as error:
                raise _NeedsOptions(sheets, error) from error

        jobs.start(slot, work, done, tr("Opening {name}", name=path.name), failed)

    def failed(error: Exception) -> None:
        if not isinstance(error, _NeedsOptions):
            jobs.report(error)
        elif options := _chosen_options(parent, jobs, path, error):
            start(options)

    start(None)


def _chosen_options(
    parent: QWidget, jobs: Jobs, path: Path, need: _NeedsOptions
) -> files.ReadOptions | None:
    dialog = PreviewDialog(parent, path, need.sheets, need.doubt)

    def failed(error: Exception) -> None:
        if not isinstance(error, InputError):
            raise error
        dialog.show_problem(str(error))

    def preview() -> None:
        options = dialog.options
        jobs.start(
            "preview",
            lambda _: files.Sheet(files.preview_table(path, options)),
            dialog.show_sheet,
            None,
            failed,
        )

    dialog.options_changed.connect(preview)
    preview()
    confirmed = dialog.confirmed()
    jobs.drop("preview")
    return dialog.options if confirmed else None
