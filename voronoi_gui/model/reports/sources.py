"""What became of a file's lines when it was read, and of its rows when it was saved."""

from voronoi_gui.core.arrays import Ints
from voronoi_gui.files import SaveReport, Table
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.state import State
from voronoi_gui.text.numbers import line_list, listed, whole
from voronoi_gui.translation import tr, tr_plural


def remarks(table: Table, most: int) -> str:
    if not len(table.remark_lines):
        return ""
    lines = line_list(table.remark_lines, most)
    return tr("Read as titles, units or comments: {lines}.", lines=lines)


def columns_to_blame(state: State, skipped: Ints) -> dict[str, int]:
    """How many of the skipped rows lack a value in each column, the worst first."""
    counts = state.sheet.blame(skipped, state.source.read_columns)
    worst = sorted(filter(counts.get, counts), key=counts.__getitem__, reverse=True)
    return {state.sheet.names[column]: counts[column] for column in worst}


def blame(counts: dict[str, int]) -> str:
    worst = [f"{name} ({whole(count)})" for name, count in list(counts.items())[:5]]
    return tr("Values are missing in {columns}.", columns=listed(worst, len(counts)))


def skipped_rows(snapshot: Snapshot) -> tuple[str, str]:
    """A summary, and a line for each of the first thousand."""
    state, sheet = snapshot.state, snapshot.state.sheet
    rows = sheet.rows_other_than(snapshot.space.cloud.rows)
    first, culprits = rows[:1000], columns_to_blame(state, rows)
    places = [
        tr("line {number}", number=line)
        if line
        else tr("row {number}", number=sheet.position_of(row) + 1)
        for row, line in zip(first.tolist(), sheet.line_numbers(first).tolist(), strict=True)
    ]
    telling = [column for column in state.source.read_columns if sheet.names[column] in culprits]
    shown = [state.label_column] if state.label_column is not None else []
    shown += (telling or list(state.columns))[:8]
    details = [
        f"{place}: " + ", ".join(f"{sheet.names[c]} = {sheet.text(row, c)}" for c in shown)
        for place, row in zip(places, first.tolist(), strict=True)
    ]
    sentences = [
        tr_plural(
            "Left out of the mathematics, but kept when you save: {n} row with a total or with a "
            "missing, unreadable or impossible value, at {places}.",
            "Left out of the mathematics, but kept when you save: {n} rows with a total or with a "
            "missing, unreadable or impossible value, at {places}.",
            len(rows),
            places=listed(places[:12], len(rows)),
        )
    ]
    if culprits:
        sentences += [blame(culprits), tr("The Columns panel can fill gaps with the median.")]
    return " ".join(sentences), "\n".join(details)


def changes_saved(report: SaveReport) -> list[str]:
    sentences = (
        (report.added, tr_plural("{n} row added.", "{n} rows added.", report.added)),
        (report.changed, tr_plural("{n} row changed.", "{n} rows changed.", report.changed)),
        (report.removed, tr_plural("{n} row removed.", "{n} rows removed.", report.removed)),
        (
            report.guarded,
            tr_plural(
                "{n} cell that a spreadsheet would run was guarded with an apostrophe.",
                "{n} cells that a spreadsheet would run were guarded with an apostrophe.",
                report.guarded,
            ),
        ),
    )
    return [sentence for count, sentence in sentences if count]


def rows_classified(count: int, skipped: int) -> str:
    sentences = [tr_plural("Classified {n} new row.", "Classified {n} new rows.", count)]
    if skipped:
        sentences.append(tr_plural("Skipped {n} row.", "Skipped {n} rows.", skipped))
    return " ".join(sentences)
