"""Sorting a column of text, through polars, which this module imports."""

import polars as pl

from voronoi_gui.core.arrays import Ints
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.table.sheet import Sheet

_GAPS = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "?"]
_UNDECOMPOSED = {"ł": "l", "ø": "o", "đ": "d", "æ": "ae", "œ": "oe", "ß": "ss", "ı": "i"}


def ids_by_text(sheet: Sheet, column: int, descending: bool, progress: Progress) -> Ints:
    """All row ids, whatever the case and accents, with A2 before A10."""
    parts = []
    for done, (codes, texts) in enumerate(sheet.table.texts(column)):
        progress.report(done / (len(sheet.table.pages) + 1))
        parts.append(_keys(texts)[codes])
    edited = sheet.edits.in_column(column).rows
    keys = pl.concat([*parts, _keys([""] * sheet.n_added)]).with_row_index("id")
    if len(edited):
        typed = _keys([sheet.text(row, column) for row in edited.tolist()])
        keys = keys.update(
            typed.with_columns(id=pl.Series(edited, dtype=pl.UInt32)), on="id", include_nulls=True
        )
    keys = keys.with_columns(pl.col("stem").rank("dense"))  # numbers sort five times faster
    progress.report()
    order = keys.sort(
        "stem", "number", "id", descending=[descending] * 2 + [False], nulls_last=True
    )
    return order["id"].to_numpy()


def _keys(texts: list[str]) -> pl.DataFrame:
    """Each text's stem, and the number that it ends with."""
    text = pl.Series("text", texts, dtype=pl.String).str.strip_chars()
    is_gap = text.is_in(_GAPS)
    text = text.str.to_lowercase()
    if text.str.contains(r"[^\x00-\x7f]").any():
        text = text.str.normalize("NFKD").str.replace_all(r"\p{Mn}", "")
        text = text.str.replace_many(_UNDECOMPOSED)
    stem = pl.col("text").str.strip_chars_end("0123456789")
    number = pl.col("text").str.strip_prefix(stem).cast(pl.Float64, strict=False).fill_null(-1)
    return text.to_frame().select(
        stem=pl.when(~is_gap).then(stem), number=pl.when(~is_gap).then(number)
    )
