"""Choosing a file to open or to save. A saved file's ending always tells its format."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from voronoi_gui.translation import tr, translatable
from voronoi_gui.views.dialogs.messages import confirm


@dataclass(frozen=True)
class FileKind:
    title: str
    endings: tuple[str, ...]  # the usual one first

    @property
    def filter(self) -> str:
        return f"{tr(self.title)} ({' '.join(f'*{ending}' for ending in self.endings)})"

    def names(self, path: Path | None) -> bool:
        return path is not None and path.suffix.lower() in self.endings


CSV = FileKind(translatable("CSV table"), (".csv", ".tsv", ".txt"))
WORKSPACE = FileKind(translatable("Workspace"), (".voronoi",))
PNG = FileKind(translatable("PNG image"), (".png",))
SVG = FileKind(translatable("SVG drawing"), (".svg",))
PDF = FileKind(translatable("PDF document"), (".pdf",))
GIF = FileKind(translatable("Animated GIF"), (".gif",))
_READ_ONLY = ".xlsx .xlsm .xls .ods .gz .parquet .arff .json .jsonl .ndjson .geojson"
TABLES = FileKind(translatable("Tables"), (*CSV.endings, ".dat", ".data", *_READ_ONLY.split()))
DOCUMENTS = FileKind(translatable("Tables and workspaces"), TABLES.endings + WORKSPACE.endings)


def with_ending(path: Path, ending: str) -> Path:
    """A name for what is made from a file: a.csv.gz gives a.csv, not a.csv.csv."""
    unpacked = path.with_suffix("") if path.suffix.lower() == ".gz" else path
    return path.with_name(unpacked.stem + ending)


def file_to_open(parent: QWidget, title: str, folder: Path, kind: FileKind) -> Path | None:
    everything = tr("All files")
    filters = f"{kind.filter};;{everything} (*)"
    name, _ = QFileDialog.getOpenFileName(parent, title, str(folder), filters)
    return Path(name) if name else None


def file_to_save(
    parent: QWidget, title: str, suggested: Path, kinds: Sequence[FileKind]
) -> Path | None:
    """The name gets the chosen kind's ending unless it has it.

    While the filter is as the dialog opened, typing another offered ending chooses that kind.
    """
    filters = ";;".join(kind.filter for kind in kinds)
    name, chosen = QFileDialog.getSaveFileName(parent, title, str(suggested), filters)
    if not name:
        return None
    path, kind = Path(name), next((kind for kind in kinds if kind.filter == chosen), kinds[0])
    has_offered_ending = any(each.names(path) for each in kinds)
    if kind.names(path) or (kind is kinds[0] and has_offered_ending):
        return path
    path = path.with_name((path.stem if has_offered_ending else path.name) + kind.endings[0])
    question = tr("{name} already exists. Replace it?", name=path.name)
    return None if path.exists() and not confirm(parent, question) else path
