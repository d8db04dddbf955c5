"""Every judgement that the numbers on screen rest on."""

from voronoi_gui.files import Judgement
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.preparation.scaling import swamping_column
from voronoi_gui.model.state import State
from voronoi_gui.text.numbers import listed, whole
from voronoi_gui.translation import localised, tr


def judgements(snapshot: Snapshot) -> list[Judgement]:
    """The reader's, less those that the user has overruled, and then the model's own."""
    state = snapshot.state
    standing = [each for each in state.sheet.judgements if _stands(each, state)]
    return [*standing, *_shifted_logs(state), *_standardising(snapshot)]


def _stands(judgement: Judgement, state: State) -> bool:
    if judgement.overrule in ("columns", "fill"):
        return not judgement.columns or not set(judgement.columns) <= set(state.source.read_columns)
    if judgement.overrule == "flat":
        return state.map is not None
    if judgement.overrule == "missing":
        return any(map(state.sheet.gaps.codes, judgement.columns))
    return True


def _standardising(snapshot: Snapshot) -> list[Judgement]:
    state = snapshot.state
    if not (state.scaling.automatic and state.standardized and snapshot.n):
        return []
    why = tr("Their spreads were far apart.")
    if swamping := swamping_column(snapshot.space.cloud.whole.deviations[0]):
        why = tr(
            "{name} spreads {times} times as widely as the median column, so it would dominate.",
            name=state.column_names[swamping[0]],
            times=whole(swamping[1]) if 10 < swamping[1] < 1e9 else localised(f"{swamping[1]:.2g}"),
        )
    what = tr("The columns are standardised.")
    return [Judgement("standardised", state.columns, what, why, "standardize")]


def _shifted_logs(state: State) -> list[Judgement]:
    columns = tuple(column for column in state.columns if state.scaling.shift(column))
    if not columns:
        return []
    names = listed([state.sheet.names[column] for column in columns[:6]], len(columns))
    what = tr("The logarithm is ln(1 + x) for {names}.", names=names)
    return [Judgement("shifted log", columns, what, tr("Zero has no logarithm."), "")]
