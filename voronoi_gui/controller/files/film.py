"""A run, from its start to its end, as an animated GIF."""

import io
from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtGui import QImage

from voronoi_gui.core.progress import Progress
from voronoi_gui.model.edits.centre_edits import go_to, run_to_end
from voronoi_gui.model.evaluation import evaluate
from voronoi_gui.views.canvas.figure import Figure
from voronoi_gui.views.canvas.scene import Scene

_MOST_FRAMES = 200
_FRAMES_A_STEP = 14
_FRAME_MS, _PAUSE_MS, _END_MS = 50, 700, 2200


def animated_gif(figure: Figure, scene: Scene, progress: Progress) -> bytes:
    from PIL import Image  # too slow to import at launch

    frames, durations = [], []
    for shown, duration in _scenes(scene, progress):
        image = figure.image(shown).convertToFormat(QImage.Format.Format_RGBX8888)
        frame = Image.frombytes("RGBX", (image.width(), image.height()), bytes(image.constBits()))
        frames.append(
            frame.convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        )
        durations.append(duration)
    durations[-1] = _END_MS
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()


def _scenes(scene: Scene, progress: Progress) -> Iterator[tuple[Scene, int]]:
    """A long run gets fewer frames a step, and a very long one skips steps."""
    space = scene.snapshot.space
    whole = evaluate(run_to_end(scene.snapshot, progress), space)
    last = whole.run.last
    count = min(_FRAMES_A_STEP, max(1, _MOST_FRAMES // max(last, 1)))
    for position in sorted({*range(0, last, 1 + last // _MOST_FRAMES), last}):
        snapshot = evaluate(go_to(whole, position), space)
        for frame in range(1, count + 1) if position else [count]:
            progress.report(position / (last + 1))
            pause = max(_PAUSE_MS * count // _FRAMES_A_STEP, 2 * _FRAME_MS)
            yield (
                replace(scene, snapshot=snapshot, phase=frame / count),
                pause if frame == count else _FRAME_MS,
            )
