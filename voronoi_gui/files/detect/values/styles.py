"""What the letters and signs beside a column's numbers mean.

A suffix is dropped only where it is the unit of the whole column, or a flag.
"""

import math
import re
import statistics
from collections import Counter
from collections.abc import Mapping, Sequence

from voronoi_gui.files.delimited.degrees import is_angle, read_angle
from voronoi_gui.files.delimited.notation import Notation, is_number, unit_of
from voronoi_gui.files.delimited.suffixes import MULTIPLES, in_units_of, is_flagged, split_suffix
from voronoi_gui.files.detect.roles.maps import axis_of_letters, axis_of_name
from voronoi_gui.files.detect.roles.words import words

# Names under which K, M, m, N or W is a unit.
_PHYSICAL = re.compile(
    r"\b(temp\w*|t|kelvin|cct|conc\w*|molar\w*|power|watt\w*|force|load|thrust|moc|siła|leistung"
    r"|kraft|height|length|width|depth|dist\w*|elev\w*|alt\w*|wzrost)\b"
)
_ALONE_A_UNIT = ("m", "T", "b", "%", "MM")
_LETTERED = re.compile(r"\d+[A-Z]+")
_APART = 10


def find_styles(columns: Mapping[int, Sequence[str]], names: Sequence[str]) -> dict[int, Notation]:
    """The unit and style of each column, given its sampled cells."""
    marked = {c: [t for t in texts if t and not _is_bare(t)] for c, texts in columns.items()}
    axes = {c: axis_of_letters(texts) for c, texts in marked.items() if texts}
    has_both_axes = {"longitude", "latitude"} <= set(axes.values())
    styles = {}
    for column, texts in columns.items():
        is_physical = bool(_PHYSICAL.search(words(names[column])))
        is_paired = has_both_axes and axes.get(column) and not is_physical
        if is_paired or axis_of_name(names[column]) or _are_angles(marked[column]):
            styles[column] = Notation(style="degrees")
        else:
            styles[column] = _style(texts, is_physical) if marked[column] else Notation()
    # Flags may be rare, so one column's tell how to read the others.
    if any(style.style == "flags" for style in styles.values()):
        return {c: Notation(style="flags") if s == Notation() else s for c, s in styles.items()}
    return styles


def _is_bare(text: str) -> bool:
    return not text.strip("0123456789.,-")


def _are_angles(texts: Sequence[str]) -> bool:
    """Whether there are minutes, or hemispheres that no unit would explain."""
    letters = {read_angle(text)[1] for text in texts} - {""}
    if letters in ({"N", "S"}, {"E", "W"}) and all(read_angle(text)[1] for text in texts):
        return True
    return any(
        is_angle(text) and not re.fullmatch(r"[^°]*\d ?(°[CF]?|[NW])", text) for text in texts
    )


def _style(cells: Sequence[str], is_physical: bool) -> Notation:
    texts = [text for text in cells if is_number(text)]
    parts = [split_suffix(text) for text in texts]
    suffixes = Counter(suffix for _, _, suffix in parts if suffix)
    if not suffixes:
        return Notation(unit=commonest(Counter(map(unit_of, texts))))
    usual, currency = commonest(suffixes), commonest(Counter(part[0] for part in parts))
    has_bare = suffixes.total() < len(texts)
    flagged = sum(map(is_flagged, texts))
    if flagged == suffixes.total() and (has_bare or len(suffixes) > 1 or not unit_of(texts[0])):
        return Notation(style="flags")
    if len(suffixes.keys() & in_units_of(usual).keys()) > 1 and not currency:
        return Notation(unit=usual, style="units")
    if 2 * flagged > suffixes.total() and len(suffixes) > 1:
        return Notation(style="flags")
    lettered = sum(bool(_LETTERED.fullmatch(text)) and not is_number(text) for text in cells)
    if 3 * lettered >= suffixes.total():  # 12B among 12A and 12C
        return Notation()
    ratio = _bare_to_suffixed(parts, usual) if has_bare else 1.0
    if usual in MULTIPLES and _multiplies(suffixes, texts, ratio, bool(currency), is_physical):
        return Notation(unit=currency, style="multiples")
    unit = commonest(Counter(map(unit_of, texts)))
    if not unit and not has_bare and len(suffixes) == 1:  # such as 5km, with no space
        return Notation(unit=usual, style="units")
    if unit == usual and not 1 / _APART < ratio < _APART and usual != "%":
        return Notation()  # the bare numbers are in some other unit, and nothing says which
    return Notation(unit=unit or (usual if usual == "%" and 1 / _APART < ratio < _APART else ""))


def _multiplies(
    suffixes: Counter[str], texts: Sequence[str], ratio: float, is_money: bool, is_physical: bool
) -> bool:
    usual = commonest(suffixes)
    if usual == "%":  # 12% beside 0.15
        return ratio < 1 / _APART
    if is_money or len(suffixes.keys() & MULTIPLES.keys()) > 1:
        return True
    if is_physical or all(text.endswith(" K") for text in texts):
        return False
    return usual not in _ALONE_A_UNIT or ratio > _APART


def _bare_to_suffixed(parts: Sequence[tuple[str, str, str]], suffix: str) -> float:
    """How many times larger the numbers with no suffix tend to be than those with this one."""

    def typical(wanted: str) -> float:
        sizes = [abs(Notation().read(number)) for _, number, own in parts if own == wanted]
        return statistics.median([size for size in sizes if size > 0] or [math.nan])

    ratio = typical("") / typical(suffix)
    return 1.0 if math.isnan(ratio) else ratio


def commonest(counts: Counter[str]) -> str:
    return max(counts, key=counts.__getitem__, default="")
