"""Which options go together, and the defaults that depend on others."""

from argparse import Namespace

from voronoi_gui.core.analysis.discrimination import RULES
from voronoi_gui.core.checks import InputError
from voronoi_gui.translation import tr

_FINDING = (
    "k",
    "method",
    "centres",
    "fixed",
    "labels",
    "random_labels",
    "steps",
    "time_limit",
    "cells",
    "certificate",
)
_SETTLED_BY_MODEL = (
    "classes",
    "rule",
    "predict",
    "columns",
    "standardize",
    "log",
    "weights",
    "flat",
    "missing",
    "fill",
)
_NEEDING_CENTRES = ("centres", "fixed", "labels", "random_labels", "cells")
_NEEDING_A_PARTITION = ("profile", "report", "save_model", "latex", "working")


def settled(args: Namespace) -> Namespace:
    args.working = args.working or args.latex
    if args.details and args.output is None:
        raise InputError(tr("--details goes with -o, which saves the rows."))
    if args.model is not None:
        _check_model(args)
    elif args.classes is not None:
        if option := _first_given(args, *_FINDING):
            raise InputError(
                tr("{option} does not go with --classes, which gives the classes.", option=option)
            )
        args.rule = args.rule or RULES[0]
    else:
        args.method = args.method or ("lloyd" if _starts(args) else "best")
        _check_finding(args)
    return args


def _first_given(args: Namespace, *names: str) -> str | None:
    for name in names:
        value = getattr(args, name)
        if value is False and name == "standardize":
            return "--no-standardize"
        if value is not None and value is not False and value != []:
            return "-k" if name == "k" else f"--{name.replace('_', '-')}"
    return None


def _check_model(args: Namespace) -> None:
    if option := _first_given(args, *_FINDING, *_SETTLED_BY_MODEL):
        raise InputError(
            tr(
                "{option} does not go with --model, which gives the columns, their scale and the "
                "classes.",
                option=option,
            )
        )
    if option := _first_given(args, *_NEEDING_A_PARTITION):
        raise InputError(
            tr(
                "{option} does not go with --model. Save the rows with -o, and then give that "
                "file with --classes voronoi_class.",
                option=option,
            )
        )


def _starts(args: Namespace) -> int:
    return sum([args.centres is not None, args.labels is not None, bool(args.random_labels)])


def _check_finding(args: Namespace) -> None:
    if _starts(args) > 1:
        raise InputError(tr("Give only one of --centres, --labels and --random-labels."))
    if args.rule is not None or args.predict is not None:
        raise InputError(tr("--rule and --predict go with --classes."))
    if args.k is None and args.centres is None and args.labels is None:
        raise InputError(
            tr("Give the number of classes with -k, or starting centres with --centres.")
        )
    if args.fixed is not None and (option := _first_given(args, "labels", "random_labels")):
        raise InputError(tr("{option} does not go with --fixed.", option=option))
    if args.fixed is not None and args.k and len(args.k) > 1:
        raise InputError(tr("A range of k does not go with --fixed."))
    if args.steps is not None and args.method != "lloyd":
        raise InputError(tr("--steps goes with --method lloyd."))
    if args.method != "exact" and (option := _first_given(args, "time_limit", "certificate")):
        raise InputError(tr("{option} goes with --method exact.", option=option))
    if args.method == "ward" and (option := _first_given(args, *_NEEDING_CENTRES)):
        raise InputError(
            tr("{option} does not go with --method ward, which has no centres.", option=option)
        )
    if args.k and len(args.k) > 1 and (args.method != "best" or _starts(args)):
        raise InputError(tr("A range of k goes with --method best, and without --centres."))
