"""Summaries of one partition after another, each worked out from the one before."""

from dataclasses import dataclass
from functools import cached_property
from threading import Lock

from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.engine import loading
from voronoi_gui.core.stepping import Partition
from voronoi_gui.core.summaries import Summaries

_WORTH_FOLLOWING = 50_000  # points


@dataclass(frozen=True, eq=False, kw_only=True)
class _Summarised(Partition):
    known: Summaries

    @cached_property
    def classes(self) -> Summaries:
        return self.known


class Follower:
    """To the engine a drag is then a run, which tallies only the points that change class."""

    def __init__(self, cloud: Cloud) -> None:
        self._cloud = self._running = cloud
        self._k = 0
        self._lock = Lock()

    def summarised(self, partition: Partition) -> Partition:
        """An equal partition of the cloud. A second thread does not wait, but goes without."""
        cloud, centres = self._cloud, partition.centres
        # The plane has its tree. And a run would load the kernels, which a frame must not wait for.
        pays = cloud.n >= _WORTH_FOLLOWING and cloud.p != 2
        loaded = pays and loading.is_loaded(cloud.p, cloud.weighted)
        if not (loaded and loading.can_follow(cloud.p, len(centres))):
            return partition
        if not self._lock.acquire(blocking=False):
            return partition
        try:
            if len(centres) != self._k:
                self._running, self._k = cloud.for_one_run(), len(centres)
            known = self._running.summarise(centres)
        finally:
            self._lock.release()
        return _Summarised(cloud, centres, partition.fixed, known=known)
