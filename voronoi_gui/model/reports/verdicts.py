"""What a search or a proof has shown, in words."""

from dataclasses import replace

from voronoi_gui.core.analysis.comparison import same_inertia
from voronoi_gui.core.proof import Proof
from voronoi_gui.text.numbers import figure, lower_bound, small_percent, upper_percent
from voronoi_gui.translation import tr, tr_plural


def search_verdict(own: float | None, best: float, repeated: bool) -> str:
    """`own` is J_W before the search."""
    if own is None:
        return tr("The best found.")
    if best > own or same_inertia(own, best):
        return tr("The search found nothing better.")
    figures = {"gain": small_percent(1 - best / own), "old": figure(own)}
    if repeated:
        return tr("Found a partition {gain} better than before ({old}).", **figures)
    return tr("Found a partition {gain} better than yours ({old}).", **figures)


def proof_verdict(proof: Proof, own: float | None = None, ended: bool = True) -> str:
    sentences = []
    if own is not None and proof.improved:
        gain = small_percent(1 - proof.result.inertia.within / own)
        sentences.append(
            tr("A better one exists, and is shown: {gain} better than yours.", gain=gain)
        )
    return " ".join([*sentences, _bound(proof, ended)])


def certificate_verdict(name: str, proof: Proof, certified_bound: float) -> str:
    certified = replace(proof, lower_bound=certified_bound)
    if certified.proved:
        return tr("Saved {name}, which certifies the best possible partition.", name=name)
    figures = {"name": name, "gap": upper_percent(certified.gap)}
    if not proof.proved and upper_percent(proof.gap) == figures["gap"]:
        return tr("Saved {name}, which certifies a gap of {gap}.", **figures)
    return tr(
        "Saved {name}, which certifies only a gap of {gap}. The rest of the proof rests on "
        "branching or on another method, which a certificate cannot hold.",
        **figures,
    )


def _bound(proof: Proof, ended: bool) -> str:
    if proof.proved and proof.partitions_checked:
        return tr_plural(
            "Best possible: there is only {n} partition.",
            "Best possible: all {n} partitions checked.",
            proof.partitions_checked,
        )
    if proof.proved:
        return tr(
            "Best possible: proved, to a relative tolerance of {tolerance:g}.",
            tolerance=proof.tolerance,
        )
    figures = {"gap": upper_percent(proof.gap), "bound": lower_bound(proof.lower_bound)}
    if ended:
        return tr("Within {gap} of the best possible: no partition goes below {bound}.", **figures)
    return tr(
        "Proving… So far within {gap} of the best possible: no partition goes below {bound}.",
        **figures,
    )
