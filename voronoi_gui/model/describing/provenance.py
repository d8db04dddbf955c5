"""How the table was read: which rows and columns the classes rest on, and every judgement."""

from dataclasses import dataclass

from voronoi_gui.core.arrays import Ints
from voronoi_gui.files import Judgement
from voronoi_gui.model.assignment import classified
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports.judgements import judgements
from voronoi_gui.model.reports.sources import blame, columns_to_blame, remarks
from voronoi_gui.model.state import State
from voronoi_gui.text.numbers import in_full, line_list, listed
from voronoi_gui.translation import tr, tr_plural


@dataclass(frozen=True, eq=False)
class Provenance:
    state: State
    n: int
    skipped_lines: Ints
    skipped_for: dict[str, int]  # by the name of the column with the gap
    judgements: list[Judgement]

    @classmethod
    def of(cls, snapshot: Snapshot) -> Provenance:
        state, cloud = snapshot.state, snapshot.space.cloud
        used = cloud.rows if state.given is None else classified(cloud, state.given)[0]
        left_out = state.sheet.rows_other_than(used)
        lines, culprits = state.sheet.line_numbers(left_out), columns_to_blame(state, left_out)
        return cls(state, len(used), lines, culprits, judgements(snapshot))

    @property
    def logarithms(self) -> list[str]:
        state = self.state
        return [state.sheet.names[c] for c in state.columns if state.scaling.shift(c) is not None]

    @property
    def notes(self) -> list[tuple[str, str]]:
        """Each with the id of the setting that overrules it, as in `Judgement`, or with ""."""
        state, sheet = self.state, self.state.sheet
        notes = [(self._extent, "")]
        if state.weight_column is not None:
            notes.append((tr("Weighted by {column}", column=sheet.names[state.weight_column]), ""))
        if unused := [
            name for c, name in enumerate(sheet.names) if c not in state.source.read_columns
        ]:
            notes.append((tr("Not used: {columns}", columns=listed(unused[:10], len(unused))), ""))
        if len(self.skipped_lines):
            notes.append((skipped_lines(self.skipped_lines), ""))
        if self.skipped_for:
            notes.append((blame(self.skipped_for), "" if sheet.gaps.fill else "gaps"))
        if remarked := remarks(sheet.table, 20):
            notes.append((remarked, ""))
        notes += [(f"{each.what} {each.why}", each.overrule) for each in self.judgements]
        if self.logarithms:
            notes.append((tr("Logarithms of {columns}", columns=listed(self.logarithms)), ""))
        return notes

    @property
    def settings(self) -> list[str]:
        """What the user chose, for a reader who did not see it chosen."""
        state, gaps, sentences = self.state, self.state.sheet.gaps, []
        standardised = [
            state.sheet.names[c] for c in state.columns if state.scaling.standardizes(c)
        ]
        if state.map is not None:
            sentences.append(tr("The columns are places on a map, and distances are in km."))
        elif not standardised:
            sentences.append(tr("The columns are not standardised, so wider ones count for more."))
        elif len(standardised) < len(state.columns):
            sentences.append(tr("Standardised: {columns}", columns=listed(standardised)))
        elif not state.scaling.automatic:
            sentences.append(tr("The columns are standardised, so that each counts equally."))
        if codes := {code for column in state.columns for code in gaps.codes(column)}:
            texts = sorted(code if isinstance(code, str) else in_full(code) for code in codes)
            sentences.append(tr("Codes for a missing value: {codes}", codes=listed(texts)))
        if state.weight_column is not None:
            name = state.sheet.names[state.weight_column]
            sentences.append(tr("Each row is weighted by {name}.", name=name))
        if state.fixed:
            names = listed([state.identities.names[label] for label in state.fixed])
            sentences.append(tr("Classes whose centres were held fixed: {names}", names=names))
        if gaps.fill:
            sentences.append(tr("Gaps are filled with the column's median."))
        return sentences

    @property
    def _extent(self) -> str:
        columns, sheet = listed(self.state.column_names), self.state.sheet.table.options.sheet
        if sheet is None:
            return tr_plural(
                "{n} point in {columns}", "{n} points in {columns}", self.n, columns=columns
            )
        return tr_plural(
            "{n} point in {columns} of the sheet {sheet!r}",
            "{n} points in {columns} of the sheet {sheet!r}",
            self.n,
            columns=columns,
            sheet=sheet,
        )


def skipped_lines(lines: Ints) -> str:
    return tr_plural(
        "Skipped {n} row (missing, unreadable or totals): {lines}",
        "Skipped {n} rows (missing, unreadable or totals): {lines}",
        len(lines),
        lines=line_list(lines),
    )
