"""Has a process of its own set the PDFs.

Qt's text documents can deadlock with the window when a Python worker thread lays them out, and on
the GUI thread they would stall it.
"""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from voronoi_gui.core.checks import InputError
from voronoi_gui.exercises.handouts import Handout
from voronoi_gui.translation import tr

PdfOrder = tuple[Sequence[Handout], float, float]  # the arguments of `pdf.pdf_document`


def typeset(orders: Mapping[str, PdfOrder], tick: Callable[[], None]) -> dict[str, bytes]:
    """The documents, by their file names. `tick` is called for each handout, and may raise."""
    paths = str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as errors:
        path = Path(folder, "orders")
        path.write_bytes(pickle.dumps(dict(orders)))
        command = [sys.executable, "-P", "-m", "voronoi_gui.exercises.pdf", str(path)]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=errors, env=environment
        ) as child:
            assert child.stdout is not None
            try:
                for _ in child.stdout:
                    tick()
            except BaseException:
                child.kill()
                raise
        if child.returncode:
            errors.seek(0)
            reason = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise InputError(tr("The PDFs could not be made: {reason}", reason=reason))
        return {name: Path(folder, name).read_bytes() for name in orders}
