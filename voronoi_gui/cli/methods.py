"""The ways to find classes."""

import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from voronoi_gui.core import lloyd
from voronoi_gui.core.analysis.choose_k import Choice, choose_k
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.proof import Proof
from voronoi_gui.core.seeding import METHODS
from voronoi_gui.core.stepping import Result
from voronoi_gui.model import solving
from voronoi_gui.model.document import RANDOM_CLASSES, Settings
from voronoi_gui.model.edits.centre_edits import place_centres, step
from voronoi_gui.model.evaluation import Snapshot, evaluate
from voronoi_gui.text.numbers import upper_percent
from voronoi_gui.translation import tr, tr_plural

if TYPE_CHECKING:
    from voronoi_gui.model.pictures.hierarchy import WardTree


@dataclass(frozen=True, eq=False)
class Outcome:
    method: str
    result: Result | None  # a cut of the hierarchy has no centres, and so none
    snapshot: Snapshot  # of the result
    start: Snapshot | None = None  # of a run
    proof: Proof | None = None
    choice: Choice | None = None
    tree: WardTree | None = None


def solve(given: Snapshot, args: Namespace) -> Outcome:
    k, cloud = _class_count(given, args), given.space.cloud
    if args.method == "ward":
        from voronoi_gui.model.pictures.hierarchy import WardTree

        tree = WardTree.of(cloud)
        cut = evaluate(tree.cut(given.state, k), given.space, drawn=False)
        return Outcome(args.method, None, cut, tree=tree)
    start, proof, choice = None, None, None
    if args.k and len(args.k) > 1:
        from voronoi_gui.model.describing.description import centres_for

        choice = choose_k(cloud, args.k, args.seed)
        result = lloyd(cloud, centres_for(choice.suggested, choice.scores, cloud))
    elif args.method == "lloyd":
        start = given if given.state.k == k else _seeded(given, k, args)
        result = _run_from(start, args.steps)
    elif args.method == "exact":
        proof = _prove(given, k, args)
        result = proof.result
    else:
        result = solving.search(given, k, args.seed)
    snapshot = evaluate(given.state.with_centres(result.centres), given.space, drawn=False)
    return Outcome(args.method, result, snapshot, start, proof, choice)


def _seeded(given: Snapshot, k: int, args: Namespace) -> Snapshot:
    settings = Settings(RANDOM_CLASSES if args.random_labels else METHODS[0], args.seed)
    return evaluate(place_centres(given, settings, Progress(), k), given.space, drawn=False)


def _run_from(start: Snapshot, steps: int | None) -> Result:
    """From given classes, the first step leads to the Voronoi partition of their centroids."""
    if start.state.given is None:
        fixed, free = np.split(start.centres, [len(start.state.fixed)])
        return lloyd(start.space.cloud, free, steps, fixed=fixed if len(fixed) else None)
    if steps == 0:
        raise InputError(tr("A run from labels takes a step at least. --classes reports them."))
    result = lloyd(start.space.cloud, step(start).run.centres, steps and steps - 1)
    return replace(result, steps=result.steps + 1)


def _class_count(given: Snapshot, args: Namespace) -> int:
    centres: int = given.state.k
    k: int = args.k[0] if args.k else centres
    is_whole_start = centres > len(given.state.fixed)
    if k < centres or (is_whole_start and k > centres):
        raise InputError(
            tr_plural(
                "k is {k}, but the start has {n} centre.",
                "k is {k}, but the start has {n} centres.",
                centres,
                k=k,
            )
        )
    if not is_whole_start and k - centres > given.n:
        raise InputError(
            tr_plural(
                "k is {k}, but the table has only {n} point.",
                "k is {k}, but the table has only {n} points.",
                given.n,
                k=k,
            )
        )
    return k


def _prove(given: Snapshot, k: int, args: Namespace) -> Proof:
    def update(proof: Proof) -> None:
        _show(tr("gap {gap}; Ctrl+C stops", gap=upper_percent(proof.gap)))

    with _stopped_by_interrupt() as progress:
        try:
            return solving.prove_best(given, k, args.seed, progress, args.time_limit, update)
        finally:
            _show("")


def _show(status: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{status:40}\r", end="", file=sys.stderr, flush=True)


@contextmanager
def _stopped_by_interrupt() -> Iterator[Progress]:
    """Ctrl+C asks the work to hand back what it has. A second one ends the command."""
    progress = Progress()
    if threading.current_thread() is not threading.main_thread():
        yield progress
        return

    def stop(*_: object) -> None:
        progress.cancel()
        signal.signal(signal.SIGINT, usual)

    usual = signal.signal(signal.SIGINT, stop)
    try:
        yield progress
    finally:
        signal.signal(signal.SIGINT, usual)
