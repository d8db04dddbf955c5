"""A partition described in full: its profiles, and the verdict on whether its classes are real."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.analysis.choose_k import SILHOUETTE_POINTS, Choice, Score
from voronoi_gui.core.analysis.rows import frequencies, stratified_sample
from voronoi_gui.core.analysis.validity.noise import NoiseComparison, NoiseTest
from voronoi_gui.core.analysis.validity.silhouette import mean_silhouette
from voronoi_gui.core.analysis.validity.stability import Stability, stability
from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.seeding import generator
from voronoi_gui.core.summaries import Inertia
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
    score: Score

    @classmethod
    def of(
        cls, snapshot: Snapshot, seed: int, progress: Progress, choice: Choice | None = None
    ) -> Description:
        """The `choice` of k that gave the partition has scored it already."""
        state, members, k = snapshot.state, Members.of(snapshot), int(snapshot.filled.sum())
        assert snapshot.inertia is not None
        cells = DescribedCells.of(state.sheet, state.columns, progress)
        profiles = Profiles.of(state, members, cells, progress)
        score = next((own for own in choice.scores if own.k == k), None) if choice else None
        score = score or _scored(members, k, snapshot.inertia, seed, progress)
        return cls(snapshot, members, profiles, stability_of(members, seed, progress), score)

    @property
    def noise(self) -> NoiseComparison | None:
        return self.score.noise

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
        sentences += validity.separation(self.score)
        sentences.append(validity.stability_verdict(self.stability, snapshot.class_names))
        if isinstance(snapshot, VoronoiSnapshot) and snapshot.can_step:
            sentences.append(tr("The centres have not settled: more steps would move them."))
        return sentences

    @property
    def method(self) -> Sequence[str]:
        """How the verdict was reached, and where samples stood in for the rows."""
        return [*validity.stability_method(self.stability), *validity.samples_used([self.score])]


def _scored(members: Members, k: int, inertia: Inertia, seed: int, progress: Progress) -> Score:
    if k < 2:
        return Score(k, members.centres, inertia, None, None, None)
    cloud, labels, rng = members.cloud, members.labels, generator(seed)
    counts = frequencies(cloud.weights, cloud.n)
    rows, weights = stratified_sample(labels, members.k, counts, SILHOUETTE_POINTS, rng)
    width = mean_silhouette(cloud.points[rows], labels[rows], cloud.scale, progress, weights)
    sampled = len(rows) if len(rows) < np.count_nonzero(counts) else None
    noise = NoiseTest(cloud, k, rng).at(k, inertia, progress)
    return Score(k, members.centres, inertia, None, width, sampled, noise)


def stability_of(members: Members, seed: int, progress: Progress) -> Stability:
    return stability(members.cloud, members.labels, members.k, seed, progress)


def centres_for(k: int, scores: Sequence[Score], cloud: Cloud) -> Floats:
    """Those of a scored k; or of 1, which may be suggested from outside the range."""
    return next((score.centres for score in scores if score.k == k), cloud.whole.centroids)
