"""Whole numbers that stand for classes, and lists of ticked answers."""

import re
from collections.abc import Sequence

import numpy as np

from voronoi_gui.files.delimited.notation import is_missing
from voronoi_gui.files.detect.roles.column import SeenColumn

_CLASS = re.compile(
    r"(?!.* (per|in|of) )(.* )?(label|class|cluster|group|category|klasa|grupa|klasse)( \d+)?"
    r"|labels|classes|clusters|etykieta|(class|cluster|group) (no|nr|number|index)|ground truth"
    r"|(y )?(true|pred)"
)
_CLASS_IF_FEW = re.compile(
    r"target|species|(.* )?(type|segment)|variety|cultivar|outcome|diagnosis|gatunek|odmiana"
)
_TRAIT = re.compile(r"sex|gender|płeć")
_NUMBERED = re.compile(r"(v|x|var|col|column|feature|f|att|attr|attribute|a)? ?\d+")
_FEW = 20
_TICKS = re.compile(r"\d{1,2}(?: ?[,;] ?\d{1,2})*")


def has_class_name(column: SeenColumn) -> bool:
    if _CLASS_IF_FEW.fullmatch(column.words):
        return column.is_whole and len(column.distinct) <= _FEW
    return bool(_CLASS.fullmatch(column.words)) and column.is_whole


def is_trait(column: SeenColumn) -> bool:
    return bool(_TRAIT.fullmatch(column.words)) and column.is_whole


def has_class_values(column: SeenColumn, others: Sequence[SeenColumn]) -> bool:
    """A first or last column with no telling name, and a few values where the rest have many."""
    is_response = column.words == "y" and all(other.words != "x" for other in others)
    is_nameless = not column.name or _NUMBERED.fullmatch(column.words)
    if not (is_response or is_nameless) or len(others) < 2 or not column.is_whole:
        return False
    k = len(column.distinct)
    is_numbered = column.low in (-1, 0, 1) and column.high - column.low <= k + 1
    if not 2 <= k <= min(5 * _FEW, len(column.values) / 4) or not (is_numbered or k == 2):
        return False
    richer = [not other.is_whole or len(other.distinct) > 3 * k for other in others]
    if 3 * sum(richer) < 2 * len(others):
        return False
    codes = np.searchsorted(column.distinct, column.values)
    is_in_blocks = np.count_nonzero(np.diff(codes)) < k
    if is_in_blocks or (codes[k:] == codes[:-k]).all():
        return True
    if k > _FEW or any(other.is_whole and 1 < len(other.distinct) <= k for other in others):
        return False
    sizes = np.bincount(codes)
    is_balanced = bool(np.ptp(sizes) <= 1 or (k == 3 and sizes.max() < 2 * sizes.min()))
    return is_response or k == 2 or is_balanced or any(_parts(column, other) for other in others)


def _parts(column: SeenColumn, other: SeenColumn) -> bool:
    """Whether the classes explain most of another column: the correlation ratio is over a half."""
    both = ~np.isnan(column.all_values) & (np.abs(other.all_values) < 1e100)
    if not both.any():
        return False
    codes = np.searchsorted(column.distinct, column.all_values[both])
    values = other.all_values[both] - other.all_values[both].mean()
    between = np.bincount(codes, values) ** 2 / np.maximum(np.bincount(codes), 1)
    return bool(2 * between.sum() > values @ values)


def is_ticked(cells: Sequence[str], amid_points: bool) -> bool:
    """Lists such as 1,3 and 2,4,5.

    Lists of two pass for decimals, unless many ascend or other columns have decimal points.
    """
    texts = [text for text in cells if not is_missing(text)]
    if not any("," in text or ";" in text for text in texts):
        return False
    lists = [tuple(map(int, re.findall(r"\d+", text))) for text in texts if _TICKS.fullmatch(text)]
    if len(lists) < 0.9 * len(texts):
        return False
    several = {ticks for ticks in lists if len(ticks) > 1}
    if sum(len(ticks) > 2 for ticks in lists) > max(1, len(lists) // 50):
        return True
    pairs = {ticks[:2] for ticks in several}
    singles = {ticks[0] for ticks in lists if len(ticks) == 1}
    if amid_points and len(singles) > 1 and len(several) < len(lists) / 3:
        return all(0 < min(pair) < max(pair) <= max(9, *singles) for pair in pairs)
    most = max(ticks[0] for ticks in lists)
    ascend = all(0 < first < second <= max(most + 3, 9) for first, second in pairs)
    return ascend and len(pairs) >= 6 and len({first for first, _ in pairs}) >= 3
