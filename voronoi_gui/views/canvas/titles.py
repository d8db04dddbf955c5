"""The titles of the axes. Those of the principal plane name the columns that make them."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF

from voronoi_gui.core.plane import PrincipalPlane
from voronoi_gui.model.reports.narration import axis_titles
from voronoi_gui.model.state import State
from voronoi_gui.text.numbers import percent
from voronoi_gui.translation import tr

Wordings = tuple[str, ...]  # of one title, the fullest first
_MOST_COLUMNS = 4
_LEADING = 0.4  # a column leads if its loading is at least this share of the largest


def axis_wordings(state: State) -> list[Wordings]:
    plane = state.plane
    if not isinstance(plane, PrincipalPlane):
        return [(title,) for title in axis_titles(state)]
    wordings, names = [], state.column_names
    for number, (loadings, share) in enumerate(zip(plane.directions, plane.shares, strict=True), 1):
        sizes = np.abs(loadings)
        order = np.argsort(-sizes, kind="stable")[: (sizes >= _LEADING * sizes.max()).sum()]
        terms = [f"{'+' if loadings[j] > 0 else '−'} {names[j]}" for j in order.tolist()]
        lists = [
            "  ".join([*terms[:count], "…"] if count < len(terms) else terms)
            for count in range(min(len(terms), _MOST_COLUMNS), 0, -1)
        ]
        wordings.append(
            tuple(
                tr(
                    "Axis {number} ({share} of J):  {columns}",
                    number=number,
                    share=percent(share),
                    columns=columns,
                )
                for columns in lists
            )
        )
    return wordings


def fitting(wordings: Wordings, metrics: QFontMetricsF, length: float) -> str:
    """The fullest wording that fits, or else the shortest, cut."""
    whole = next((each for each in wordings if metrics.horizontalAdvance(each) <= length), None)
    return whole or metrics.elidedText(wordings[-1], Qt.TextElideMode.ElideRight, length)
