"""Discriminant rules and their record, in words."""

from voronoi_gui.core.analysis.discrimination import Discrimination, RuleName
from voronoi_gui.text.numbers import percent, whole
from voronoi_gui.translation import tr


def rule_title(rule: RuleName) -> str:
    return {"centroid": tr("Nearest centroid"), "linear": tr("Linear rule")}[rule]


def error_record(found: Discrimination) -> list[str]:
    n = len(found.predicted)

    def figures(errors: int, rate: float) -> dict[str, str]:
        share = percent(rate)
        if found.weighted_confusion is not None:
            share = tr("{share} of the weight", share=share)
        return {"errors": whole(errors), "total": whole(n), "share": share}

    lines = [
        tr(
            "Error on the learning data: {errors} of {total} ({share})",
            **figures(found.errors, found.error_rate),
        ),
        tr(
            "Leave-one-out error: {errors} of {total} ({share})",
            **figures(found.leave_one_out_errors, found.leave_one_out_error_rate),
        ),
    ]
    if found.rule.degeneracy == "no spread":
        lines.append(
            tr("No class has any spread, so there is no covariance: the nearest centroid decides.")
        )
    elif found.rule.degeneracy == "singular":
        lines.append(
            tr(
                "The pooled covariance is singular: "
                "directions in which no class varies are left out."
            )
        )
    return lines
