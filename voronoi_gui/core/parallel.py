"""Work shared out among the cores, with outcomes that do not depend on how many there are."""

import os
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor

THREADS = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

_SECONDS_TO_WAKE = 1e-4  # another thread

_pool = ThreadPoolExecutor(THREADS, thread_name_prefix="kernel")


def in_parallel[Item, Outcome](
    work: Callable[[Item], Outcome], items: Iterable[Item]
) -> list[Outcome]:
    """The outcomes in the order of the items, however the threads are scheduled.

    The caller works too, so it never waits for a pool that is busy with another job.
    """
    waiting = deque(enumerate(items))
    if len(waiting) == 1:
        return [work(waiting[0][1])]
    outcomes: dict[int, Outcome] = {}

    def work_through() -> None:
        try:
            while True:
                try:
                    index, item = waiting.popleft()
                except IndexError:
                    return
                outcomes[index] = work(item)
        finally:
            waiting.clear()  # after an error, the other threads stop too

    helpers = _helpers(work_through, min(THREADS, len(waiting)) - 1)
    try:
        work_through()
    finally:
        for helper in helpers:
            if not helper.cancel():
                helper.result()
    return [outcomes[index] for index in range(len(outcomes))]


def spans(length: int, least: int, most_spans: int = 64) -> list[slice]:
    """Cut range(length) into even parts, of `least` or more, whatever the number of threads."""
    count = max(1, min(most_spans, length // least))
    if count == 1:
        return [slice(0, length)]
    return [slice(length * i // count, length * (i + 1) // count) for i in range(count)]


def power_of_two(count: int) -> int:
    """The greatest up to the count, or 1. So many parts share out evenly on most machines."""
    return 1 << max(count, 1).bit_length() - 1


def shared_out(length: int, seconds: float, each: int = 3) -> list[slice]:
    """Cut work of about that many seconds into up to `each` parts for each thread, if that pays.
    Only for work whose outcome does not depend on the cut."""
    worthwhile = int(seconds / _SECONDS_TO_WAKE)
    if worthwhile > THREADS:
        worthwhile = THREADS * min(each, 1 + worthwhile // (8 * THREADS))
    return spans(length, 1, worthwhile)


def threads_for(seconds: float) -> int:
    """How many threads end work of about that length soonest, if each takes a while to wake."""
    return max(1, min(THREADS, round((seconds / _SECONDS_TO_WAKE) ** 0.5)))


def together(work: Callable[[], None], threads: int) -> None:
    """Call `work` on up to that many threads. Each call must last until all the work is done, so
    nobody waits for the others."""
    helpers = _helpers(work, threads - 1)
    work()
    for helper in helpers:
        helper.cancel()


def _helpers(work: Callable[[], None], count: int) -> list[Future[None]]:
    try:
        return [_pool.submit(work) for _ in range(count)]
    except RuntimeError:  # the main thread has ended, and the pool with it
        return []
