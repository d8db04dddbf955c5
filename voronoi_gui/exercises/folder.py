"""Writes a set of exercises into a folder."""

import os
from collections.abc import Sequence
from pathlib import Path

from voronoi_gui.core.analysis.exercises import Exercise
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.exercises.handouts import answer, question
from voronoi_gui.exercises.sources import latex_document, markdown_document
from voronoi_gui.exercises.typesetting import PdfOrder, typeset
from voronoi_gui.exercises.workspaces import practice_workspace
from voronoi_gui.files import Workspace, atomic_write, write_workspace
from voronoi_gui.files.disk import reason_for
from voronoi_gui.text.numbers import listed
from voronoi_gui.translation import tr, tr_plural

_FIGURES, _PRACTICE = "figures", "practice"
_ROOMY_POINTS = 10  # with more, a question needs a smaller figure and lower rows to fit its page


class FilesInTheWay(InputError):
    """Files would be replaced. Nothing was written."""


def write_exercises(
    folder: str | os.PathLike[str],
    exercises: Sequence[Exercise],
    progress: Progress | None = None,
    *,
    overwrite: bool = False,
) -> list[Path]:
    """The question sheet and the answer key in every format, and a workspace for each exercise.

    Everything is made before anything is written, so stopping leaves no half of a set.
    """
    contents = _contents(exercises, progress or Progress())
    files = {Path(folder, name): content for name, content in contents.items()}
    taken = [name for name in contents if os.path.lexists(Path(folder, name))]
    if taken and not overwrite:
        names = listed(taken[:3], len(taken))
        raise FilesInTheWay(
            tr("{folder} already holds {names}.", folder=repr(os.fspath(folder)), names=names)
        )
    try:
        for name in (_FIGURES, _PRACTICE):
            Path(folder, name).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            tr(
                "Cannot make the folder {folder}: {reason}.",
                folder=repr(os.fspath(folder)),
                reason=reason_for(error),
            )
        ) from None
    for path, content in files.items():
        if isinstance(content, Workspace):
            write_workspace(path, content)
        else:
            with atomic_write(path) as file:
                file.write(content)
    return list(files)


def written_notice(count: int, folder: str | os.PathLike[str]) -> str:
    return tr_plural(
        "Wrote {n} exercise and its answer to {folder}.",
        "Wrote {n} exercises and their answers to {folder}.",
        count,
        folder=repr(os.fspath(folder)),
    )


def _contents(exercises: Sequence[Exercise], progress: Progress) -> dict[str, bytes | Workspace]:
    count, documents, figures = len(exercises), {}, {}
    orders: dict[str, PdfOrder] = {}
    shares = (done / (4 * count) for done in range(4 * count))

    def tick() -> None:
        progress.report(next(shares, 1.0))

    roomy = all(len(exercise.points) <= _ROOMY_POINTS for exercise in exercises)
    for name, write, layout in (
        ("question", question, (9.0, 1.4) if roomy else (8.0, 1.0)),
        ("answer", answer, (7.5, 1.0)),
    ):
        handouts, paths = [], []
        for number, exercise in enumerate(exercises, 1):
            tick()
            handouts.append(write(exercise, number))
            paths.append(f"{_FIGURES}/{name}-{number:02}.svg")
            figures[paths[-1]] = handouts[-1].drawing.as_svg().encode()
        orders[f"{name}s.pdf"] = handouts, *layout
        documents[f"{name}s.tex"] = latex_document(handouts, *layout).encode()
        documents[f"{name}s.md"] = markdown_document(handouts, paths).encode()
    workspaces = {
        f"{_PRACTICE}/exercise-{number:02}.voronoi": practice_workspace(exercise)
        for number, exercise in enumerate(exercises, 1)
    }
    return {**typeset(orders, tick), **documents, **figures, **workspaces}
