"""A run, from its start to its end, as an animated GIF."""

import io
from collections.abc import Iterator
from dataclasses import replace

from voronoi_gui.core.progress import Progress
from voronoi_gui.model.edits.centre_edits import go_to, run_to_end
from voronoi_gui.model.evaluation import Snapshot, evaluate
from voronoi_gui.views.canvas.figure import Figure
from voronoi_gui.views.canvas.scene import Scene

_MOST_FRAMES = 200
_FRAMES_A_STEP = 14
_PALETTE_SHARES = (0, 0.1, 0.3, 1)  # of the run, where its colours are taken from
_FRAME_MS, _PAUSE_MS, _END_MS = 50, 700, 2200


def animated_gif(figure: Figure, scene: Scene, progress: Progress) -> bytes:
    from voronoi_gui.views.drawing.palette import Palette  # Pillow is too slow to import at launch

    whole = evaluate(run_to_end(scene.snapshot, progress), scene.snapshot.space)
    positions = {round(share * whole.run.last) for share in _PALETTE_SHARES}
    samples = (replace(scene, snapshot=_at(whole, own), phase=0.8) for own in sorted(positions))
    palette = Palette([figure.image(sample) for sample in samples])
    frames, durations = [], []
    for shown, duration in _scenes(scene, whole, progress):
        frames.append(palette.indexed(figure.image(shown)))
        durations.append(duration)
    durations[-1] = _END_MS
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()


def _at(whole: Snapshot, position: int) -> Snapshot:
    return evaluate(go_to(whole, position), whole.space)


def _scenes(scene: Scene, whole: Snapshot, progress: Progress) -> Iterator[tuple[Scene, int]]:
    """A long run gets fewer frames a step, and a very long one skips steps."""
    last = whole.run.last
    count = min(_FRAMES_A_STEP, max(1, _MOST_FRAMES // max(last, 1)))
    for position in sorted({*range(0, last, 1 + last // _MOST_FRAMES), last}):
        snapshot = _at(whole, position)
        for frame in range(1, count + 1) if position else [count]:
            progress.report(position / (last + 1))
            pause = max(_PAUSE_MS * count // _FRAMES_A_STEP, 2 * _FRAME_MS)
            yield (
                replace(scene, snapshot=snapshot, phase=frame / count),
                pause if frame == count else _FRAME_MS,
            )
