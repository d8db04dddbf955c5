"""The ways to find classes."""

import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from voronoi_gui.cli.inputs import Data, read_centres
from voronoi_gui.core.analysis.choose_k import Score, suggest, survey
from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.proof import Proof, prove
from voronoi_gui.core.search import find_best
from voronoi_gui.core.seeding import starting_centres
from voronoi_gui.core.stepping import Result, lloyd
from voronoi_gui.text.numbers import counted, small_percent


@dataclass(frozen=True, eq=False)
class Outcome:
    method: str
    result: Result
    start: Floats | None = None
    proof: Proof | None = None
    scores: Sequence[Score] = ()


def solve(data: Data, args: Namespace) -> Outcome:
    cloud = data.cloud
    start = None if args.centres is None else read_centres(args.centres, data)
    k = args.k[0] if start is None else len(start)
    if args.k and args.k[0] != k:
        raise InputError(f"k is {args.k[0]}, but --centres gives {counted(k, 'centre')}.")
    if args.k and len(args.k) > 1:
        return _choose_k(cloud, args.k, args.seed)
    if args.method == "lloyd":
        start = starting_centres(cloud, k, "k-means++", args.seed) if start is None else start
        return Outcome("lloyd", lloyd(cloud, start, args.steps), start)
    if args.method == "exact":
        proof = _prove(cloud, k, start, args)
        return Outcome("exact", proof.result, start, proof)
    return Outcome("best", find_best(cloud, k, args.seed, start=start), start)


def _choose_k(cloud: Cloud, ks: range, seed: int) -> Outcome:
    scores = list(survey(cloud, ks, seed))
    k = suggest(scores)
    centres = next(score.centres for score in scores if score.k == k)
    return Outcome("best", lloyd(cloud, centres), scores=scores)


def _prove(cloud: Cloud, k: int, start: Floats | None, args: Namespace) -> Proof:
    labels = None if start is None else cloud.labels(start)
    with _stopped_by_interrupt() as progress:
        try:
            return prove(
                cloud,
                k,
                labels,
                time_limit=args.time_limit,
                seed=args.seed,
                progress=progress,
                on_update=lambda proof: _show(f"gap {small_percent(proof.gap)}; Ctrl+C stops"),
            )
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
