"""The text column that names the rows."""

import re
from collections.abc import Sequence

from voronoi_gui.files.delimited.notation import is_missing
from voronoi_gui.files.detect.roles.words import words
from voronoi_gui.files.detect.sampling import RowSample

_NAME = re.compile(r"name|nazw|\b(nom|nombre|nome|navn|namn|title|imię|city|town|country|place)\b")
_NO_NAME = re.compile(r"\d+[-/.:]\d+.*|\w+ \d+,? \d{4}|\d+[- ]\w{3}[- ]\d+|https?:.*|[\[{].*")
_REMARK = re.compile(r"\b(notes?|comments?|remarks?|description|uwagi|date|time)\b")
_LONGEST = 60


def label_column(sample: RowSample, columns: Sequence[int], names: Sequence[str]) -> int | None:
    """Short texts that seldom repeat. Names come before ids, and then the leftmost."""
    ranked = []
    for column in columns:
        name = words(names[column])
        texts = [text for text in sample.column(column) if not is_missing(text)]
        fitting = {text for text in texts if len(text) <= _LONGEST and not _NO_NAME.fullmatch(text)}
        is_named = bool(_NAME.search(name))
        enough = (0.5 if is_named else 0.8) * len(sample.rows)
        if fitting and len(fitting) >= enough and not _REMARK.search(name):
            are_ids = 2 * sum(bool(re.search(r"\d", text)) for text in fitting) > len(fitting)
            ranked.append((not is_named, are_ids, column))
    return min(ranked)[-1] if ranked else None
