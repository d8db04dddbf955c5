"""Columns that are the axes of one space, and so share a scale."""

import re
from collections.abc import Sequence

from voronoi_gui.files.detect.roles.words import words

_UNIT = re.compile(r" (in )?([kcmµun]?m|ft|px|pixels?|met(re|er)s?|deg(rees)?)$")
_AXIS = re.compile(r"\b(?:([xyz])(?:coord\w*|pos|loc)?|(?:coord|pos|loc|utm)([xyz]))\b")
_GRID = re.compile(r"\b(?:(east|north)(?:ings?)?|(?<=utm )([en])|(rechts|hoch)wert)\b")
_HEIGHT = re.compile(r"z|h|elev(ation)?|alt(itude)?|height|depth|rl|höhe|wysokość")


def are_axes(names: Sequence[str]) -> bool:
    """Whether the names differ only in the axis, as x and y or `pos_x` and `pos_y` do."""
    plain = [_UNIT.sub("", words(name)) for name in names]
    level = [name for name in plain if not _HEIGHT.fullmatch(name)]
    if len(plain) - len(level) > 1 or len(set(plain)) < max(len(plain), 2):
        return False
    if len(level) == 1:
        return "z" in plain and level[0] in ("x", "y")
    return set(level) == {"e", "n"} or any(
        all(map(axis.search, level)) and len({axis.sub("", name) for name in level}) == 1
        for axis in (_AXIS, _GRID)
    )
