"""The part of a proof that can be checked without us: prices that need no branching, or the claim
that trying every partition finds none better. The format is described in docs/proof.md."""

import hashlib
import json
from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.proof.methods import find_prices
from voronoi_gui.core.proof.reduction import ReducedPoints
from voronoi_gui.core.proof.state import MOST_CERTIFIED, Prices, Proof, ProofState
from voronoi_gui.core.stepping import Partition
from voronoi_gui.translation import tr

_MOST_COLUMNS = 4  # each one takes the checker about ten times as long
_MARGIN = 1e-10  # of J_W; a bound that is exactly tight could keep the checker halving for ever


@dataclass(frozen=True)
class Certificate:
    text: str
    lower_bound: float  # which may be below the proof's own


def check_certifiable(cloud: Cloud, proof: Proof) -> None:
    """Say why the proof can have no certificate, if so."""
    if cloud.n > MOST_CERTIFIED:
        raise InputError(
            tr(
                "This proof has no certificate: one holds at most {most:,} points.",
                most=MOST_CERTIFIED,
            )
        )
    if cloud.p > _MOST_COLUMNS and not _needs_no_prices(proof):
        raise InputError(
            tr(
                "This proof has no certificate: with more than {most} columns, checking one would "
                "take too long.",
                most=_MOST_COLUMNS,
            )
        )
    if proof.result.objective and not proof.lower_bound:
        raise InputError(tr("This proof has no certificate: it stopped before it had a bound."))


def certificate_of(whole: Cloud, proof: Proof, progress: Progress | None = None) -> Certificate:
    """For a proof about that cloud. If its method had no use for prices, they are found now."""
    check_certifiable(whole, proof)
    cloud, within = whole.without_weightless(), proof.result.objective
    prices = None if _needs_no_prices(proof) else proof.prices or _prices(cloud, proof, progress)
    bound = min(proof.lower_bound, prices.lower_bound if prices else within) - _MARGIN * within
    fields = {
        "format": "voronoi-gui certificate",
        "version": 1,
        "k": len(proof.result.centres),
        "within": within,
        "lower_bound": bound,
        "scale": cloud.scale.tolist(),
        "points": cloud.points.tolist(),
        "labels": proof.result.labels[np.searchsorted(whole.rows, cloud.rows)].tolist(),
    }
    if cloud.weights is not None:
        fields["weights"] = cloud.weights.tolist()
    if prices:
        fields["prices"] = prices.values.tolist()
    fields["sha256"] = hashlib.sha256(_compact(fields).encode()).hexdigest()
    lines = ",\n".join(f'"{name}": {_compact(value)}' for name, value in fields.items())
    return Certificate(f"{{\n{lines}\n}}\n", bound)


def _needs_no_prices(proof: Proof) -> bool:
    return proof.partitions_checked is not None or not proof.result.objective


def _prices(cloud: Cloud, proof: Proof, progress: Progress | None) -> Prices:
    state = ProofState(cloud, len(proof.result.centres))
    state.progress, state.wanted_gap = progress or Progress(), max(state.wanted_gap, proof.gap)
    state.keep(Partition(cloud, proof.result.centres).result(0, proof.result.converged))
    find_prices(state.sharpened(ReducedPoints.of(cloud, state.checkpoint)), state)
    if state.prices is None:
        raise InputError(tr("This proof has no certificate: no prices were found that show it."))
    return state.prices


def _compact(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))
