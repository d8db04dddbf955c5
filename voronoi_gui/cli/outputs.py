"""What is made of an answer on request: its profiles, the report, the model and the table."""

import os
from argparse import Namespace
from pathlib import Path

from voronoi_gui.cli.answer import Answer
from voronoi_gui.cli.printing import meaning
from voronoi_gui.cli.printing.parts import Part, saved, warning
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files import atomic_write, check_table_target, write_table
from voronoi_gui.files.disk import check_writable, is_standard_stream
from voronoi_gui.model.reports.geojson import cells_as_geojson
from voronoi_gui.translation import tr


def check_targets(args: Namespace) -> None:
    """Before any long work, and so that no file is written unless all can be."""
    if args.output is not None:
        check_table_target(args.output, args.file)
    others = {
        os.path.realpath(p)
        for p in (args.file, args.centres, args.fixed, args.predict, args.output)
        if p
    }
    written: dict[str, str] = {}
    for option, path, endings in (
        ("--report", args.report, (".html", ".htm")),
        ("--save-model", args.save_model, (".json",)),
        ("--cells", args.cells, (".geojson", ".json")),
        ("--certificate", args.certificate, (".json",)),
    ):
        if path is None:
            continue
        if Path(path).suffix.lower() not in endings:
            raise InputError(
                tr("{option} needs a name that ends in {ending}.", option=option, ending=endings[0])
            )
        if os.path.realpath(path) in others:
            raise InputError(
                tr("{option} would replace the table {name!r}.", option=option, name=path)
            )
        if (earlier := written.setdefault(os.path.realpath(path), option)) != option:
            raise InputError(
                tr("{first} and {second} name the same file.", first=earlier, second=option)
            )
        check_writable(path)


def produce(answer: Answer, args: Namespace) -> list[Part]:
    parts, snapshot = [], answer.snapshot
    description = None
    if snapshot is not None and (args.profile or args.report is not None):
        from voronoi_gui.model.describing.description import Description

        description = Description.of(snapshot, args.seed, Progress(), answer.choice)
        parts += meaning.described(description) if args.profile else []
    if snapshot is not None and args.cells is not None:
        with atomic_write(args.cells) as file:
            file.write(cells_as_geojson(snapshot, Progress()))
    if args.output is not None:
        parts.append(_save(answer, args))
    if description is not None and args.report is not None:
        from voronoi_gui.model.describing.page import write_report

        title = tr("standard input") if is_standard_stream(args.file) else Path(args.file).name
        write_report(args.report, description, title, answer.choice, answer.remarks)
    if snapshot is not None and args.save_model is not None:
        from voronoi_gui.model.classifying.classifier import Classifier, departures
        from voronoi_gui.model.classifying.model_file import write_model

        classifier = Classifier.of(snapshot)
        parts.append(warning(*departures(snapshot, classifier)))
        write_model(args.save_model, classifier)
    return parts


def _save(answer: Answer, args: Namespace) -> Part:
    """Rows that another program has added to the input meanwhile are not overwritten."""
    table, classes, notes = answer.sheet.table, answer.classes, list[str]()
    if args.details and classes is not None and len(classes.rows):
        from voronoi_gui.model.describing.members import with_details

        classes, notes = with_details(classes, answer.members(), args.seed)
    is_input = table.path is not None and table.path.resolve() == Path(args.output).resolve()
    stamp = table.stamp if is_input else None
    return saved(write_table(args.output, answer.sheet, classes, expected_stamp=stamp), notes)
