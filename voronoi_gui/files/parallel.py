"""Work on the pages of a table side by side."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from voronoi_gui.core.progress import Progress

_WORKERS = min((os.cpu_count() or 1) + 1, 8)  # one is usually waiting for the GIL


def in_order[Item, Outcome](
    work: Callable[[Item], Outcome], items: Sequence[Item], progress: Progress | None = None
) -> Iterator[Outcome]:
    """Each item's outcome. Only a few are made ahead, so memory does not grow with the table."""
    progress = progress or Progress()
    progress.report(0.0)
    if len(items) < 2:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(_WORKERS, thread_name_prefix="pages") as pool:
        ahead = 2 * _WORKERS
        pending: deque[Future[Outcome]] = deque(pool.submit(work, item) for item in items[:ahead])
        for done in range(len(items)):
            if done + ahead < len(items):
                pending.append(pool.submit(work, items[done + ahead]))
            yield pending.popleft().result()
            progress.report((done + 1) / len(items))
