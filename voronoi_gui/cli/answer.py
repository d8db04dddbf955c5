"""What a run of the command has found, before anything is printed or saved."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from voronoi_gui.cli.printing.parts import Part
from voronoi_gui.core.analysis.choose_k import Choice
from voronoi_gui.files import Classes, Sheet
from voronoi_gui.model.evaluation import Snapshot

if TYPE_CHECKING:
    from voronoi_gui.model.describing.members import Members
    from voronoi_gui.text.working import Line


@dataclass(frozen=True, eq=False)
class Answer:
    parts: Sequence[Part]
    sheet: Sheet  # that -o saves, with these classes and for --details these members
    classes: Classes | None
    members: Callable[[], Members]
    snapshot: Snapshot | None = None  # None with --model
    choice: Choice | None = None
    remarks: Sequence[str] = ()  # for the report
    working: Sequence[Line] | None = None
