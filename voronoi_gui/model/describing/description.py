"""A partition described in full: its profiles, and the verdict on whether its classes are real."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.analysis.choose_k import Choice, Score
from voronoi_gui.core.analysis.validity.noise import NoiseComparison, NoiseTest
from voronoi_gui.core.analysis.validity.stability import Stability, stability
from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.seeding import generator
from voronoi_gui.model.describing.cells import DescribedCells
from voronoi_gui.model.describing.members import Members
from voronoi_gui.model.describing.profiles import Profiles
from voronoi_gui.model.evaluation import Snapshot, VoronoiSnapshot
from voronoi_gui.text import validity
from voronoi_gui.text.numbers import percent
from voronoi_gui.translation import tr


@dataclass(frozen=True, eq=False)
class Description:
    snapshot: Snapshot
    members: Members
    profiles: Profiles
    stability: Stability
    noise: NoiseComparison | None  # None where the comparison means nothing

    @classmethod
    def of(
        cls, snapshot: Snapshot, seed: int, progress: Progress, choice: Choice | None = None
    ) -> "Description":
        """A `choice` of k that has compared this k with noise is not contradicted."""
        state, members, k = snapshot.state, Members.of(snapshot), int(snapshot.filled.sum())
        assert snapshot.inertia is not None
        cells = DescribedCells.of(state.sheet, state.columns, progress)
        profiles = Profiles.of(state, members, cells, progress)
        noise = next((s.noise for s in choice.scores if s.k == k), None) if choice else None
        if noise is None and k > 1:
            noise = NoiseTest(members.cloud, k, generator(seed)).at(k, snapshot.inertia, progress)
        return cls(snapshot, members, profiles, stability_of(members, seed, progress), noise)

    @property
    def beats_noise(self) -> bool | None:
        """Of these very classes, which may be poorer than the best that the data has."""
        if self.noise is None or self.snapshot.inertia is None:
            return None
        return self.noise.beaten and (self.snapshot.inertia.explained or 0) > self.noise.needed

    @property
    def verdict(self) -> Sequence[str]:
        snapshot, k = self.snapshot, int(np.count_nonzero(self.snapshot.filled))
        if k < 2:
            return [tr("There is only one class, so there is nothing to test.")]
        explained = snapshot.inertia.explained if snapshot.inertia else None
        if self.noise is None:
            sentences = [
                tr("The classes explain {share} of the variation.", share=percent(explained or 0)),
                tr("There are too few different points to compare them with random data."),
            ]
        else:
            sentences = [
                validity.noise_verdict(bool(self.beats_noise), explained or 0, self.noise),
                validity.noise_figures(k, explained, self.noise),
            ]
        sentences.append(validity.stability_verdict(self.stability, snapshot.class_names))
        if isinstance(snapshot, VoronoiSnapshot) and snapshot.can_step:
            sentences.append(tr("The centres have not settled: more steps would move them."))
        return sentences

    @property
    def method(self) -> Sequence[str]:
        """How the verdict was reached, and where samples stood in for the rows."""
        return [*validity.stability_method(self.stability), *validity.noise_sample(self.noise)]


def stability_of(members: Members, seed: int, progress: Progress) -> Stability:
    return stability(members.cloud, members.labels, members.k, seed, progress)


def centres_for(k: int, scores: Sequence[Score], cloud: Cloud) -> Floats:
    """Those of a scored k; or of 1, which may be suggested from outside the range."""
    return next((score.centres for score in scores if score.k == k), cloud.whole.centroids)
