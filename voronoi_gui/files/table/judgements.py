"""Judgements about a table, in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from voronoi_gui.files.detect.findings import ROLES, Finding
from voronoi_gui.text.numbers import listed
from voronoi_gui.translation import localised, tr, tr_plural, translatable


@dataclass(frozen=True)
class Judgement:
    """What was decided, why, and the id of the setting that overrules it.

    `overrule` is "columns", "header", "missing", "fill", "standardize", "flat", "separator",
    "decimal", or "" if nothing does.
    """

    rule: str
    columns: tuple[int, ...]
    what: str
    why: str
    overrule: str = ""


_WHY_LEFT_OUT = {
    "id-name": translatable("Whole numbers under such a name are ids."),
    "id-values": translatable("Whole numbers of one length that never repeat are ids."),
    "counter": translatable("Whole numbers that run on without repeating only count the rows."),
    "class-name": translatable("Whole numbers under such a name stand for classes."),
    "class-values": translatable("A few whole numbers beside measurements stand for classes."),
    "time-name": translatable("Numbers under such a name are dates or times."),
    "time-values": translatable("The values are dates or times, written as numbers."),
    "code-name": translatable("Whole numbers under such a name are codes."),
    "code-values": translatable("Numbers that begin with zeros or a plus sign are codes."),
    "ticked": translatable("Values such as 1,3 are lists of ticked answers."),
    "unnamed": translatable("The header gives no name there."),
    "empty": translatable("There are no numbers there."),
    "gappy": translatable("Too many rows have gaps there."),
}
# What was decided, why, and what overrules it.
_OTHERS = {
    "missing-code": (
        translatable("Read {value} as missing in {names}."),
        translatable("It lies far from the other values."),
        "missing",
    ),
    "numbers-as-names": (
        translatable("Took the row with {names} for the header."),
        translatable("Its numbers are years or a series, unlike those below."),
        "header",
    ),
    "tall-header": (
        translatable("Took several rows for the header."),
        translatable("They hold words above columns of numbers."),
        "header",
    ),
    "flags": (
        translatable("Ignored the letters after the numbers in {names}."),
        translatable("They are flags, such as p for provisional."),
        "",
    ),
    "multiples": (
        translatable("Multiplied out the suffixes in {names}."),
        translatable("A suffix such as k or M changes a value's size or sign."),
        "",
    ),
    "units": (
        translatable("Converted each of {names} to its commonest unit."),
        translatable("The values are written in several units."),
        "",
    ),
    "doubled-tabs": (
        translatable("Read runs of tabs as one."),
        translatable("Every row then has the same number of values."),
        "separator",
    ),
    "pair": (
        translatable("Took {names} from one column."),
        translatable("Each of its cells holds both coordinates of a point."),
        "",
    ),
    "map": (
        translatable("Took {names} for a map."),
        translatable("They hold longitudes and latitudes."),
        "flat",
    ),
}
RULES = frozenset({*ROLES, *_OTHERS})
_NAMES_LISTED = 6


def judgements_of(findings: Sequence[Finding], names: Sequence[str]) -> tuple[Judgement, ...]:
    """Those worth telling."""
    return tuple(_worded(finding, names) for finding in findings if finding.rule != "constant")


def _worded(finding: Finding, names: Sequence[str]) -> Judgement:
    rule, columns = finding.rule, finding.columns
    own = listed([repr(names[column][:40]) for column in columns[:_NAMES_LISTED]], len(columns))
    if rule in _OTHERS:
        what, why, overrule = _OTHERS[rule]
        said = tr(what, names=own, value=localised(finding.value))
        return Judgement(rule, columns, said, tr(why), overrule)
    what = tr_plural(
        "Left out the column {names}.", "Left out the columns {names}.", len(columns), names=own
    )
    overrule = "fill" if rule == "gappy" and not finding.value else "columns"
    return Judgement(rule, columns, what, tr(_WHY_LEFT_OUT[rule]), overrule)
