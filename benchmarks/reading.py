"""Opening and saving large tables, beside polars on the same files."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.harness import best_time, print_table
from voronoi_gui.files import Classes, Sheet, Workspace, read_table, write_table, write_workspace


def run(quick: bool = False) -> None:
    n = 500_000 if quick else 10_000_000
    rng = np.random.default_rng(0)
    frame = pl.DataFrame({"x": rng.normal(size=n), "y": rng.normal(size=n)})
    header = ["table", "MB", "ours (s)", "polars (s)", "ratio"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "points.csv"
        print_table(
            f"Opening {n:,} rows, from the file to the points", header, _opening(frame, path)
        )
        print_table(f"Saving {n:,} rows", header, _saving(frame, path))


def _opening(frame: pl.DataFrame, path: Path) -> Iterator[list[str]]:
    rounded = frame.select((pl.all() * 1000).round(2))
    gaps = frame.with_columns(pl.when(pl.int_range(pl.len()) % 1000 > 0).then("y"))
    kinds = {
        "x,y at full precision": (frame, {}, {}),
        "x,y to two decimals": (rounded, {}, {}),
        "x;y with decimal commas": (frame, {"separator": ";", "decimal_comma": True}, {}),
        "x,y with one NA in 1,000": (gaps, {}, {"null_value": "NA"}),
    }
    for name, (content, style, missing) in kinds.items():
        content.write_csv(path, **style, **missing)
        told = style | {"null_values": list(missing.values())} if missing else style
        yield _compared(
            name,
            path,
            lambda: read_table(path).points([0, 1]),
            lambda told=told: pl.read_csv(path, **told),
        )


def _saving(frame: pl.DataFrame, path: Path) -> Iterator[list[str]]:
    """Ours includes flushing to the disk, which polars leaves to the system."""
    frame.write_csv(path)
    sheet = Sheet(read_table(path))
    rows = np.arange(sheet.n_rows, dtype=np.int32)
    classes = Classes(rows, rows % 20)
    classed = frame.with_columns(voronoi_class=classes.labels + 1)
    yield _compared(
        "x,y and the classes",
        path,
        lambda: write_table(path, sheet, classes),
        lambda: classed.write_csv(path),
    )
    yield _compared(
        "a workspace",
        path,
        lambda: write_workspace(path, Workspace(sheet)),
        lambda: frame.write_csv(path),
    )


def _compared(
    name: str, path: Path, ours: Callable[[], object], peer: Callable[[], object]
) -> list[str]:
    own, peers = best_time(ours, 5), best_time(peer, 5)
    size = path.stat().st_size / 1e6
    return [name, f"{size:.0f}", f"{own:.2f}", f"{peers:.2f}", f"{own / peers:.1f}×"]


if __name__ == "__main__":
    run()
