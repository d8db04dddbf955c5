"""The core behind the interface of scikit-learn's `KMeans`."""

import warnings
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import linear_sum_assignment
from scipy.sparse import issparse
from scipy.spatial.distance import cdist

from voronoi_gui.core import InputError, Result, find_best, lloyd, prove
from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import as_centres, as_points, check_k
from voronoi_gui.core.cloud import Cloud, as_cloud
from voronoi_gui.core.frames import column_names, has_masked, is_frame
from voronoi_gui.core.search import TooFewPoints
from voronoi_gui.core.seeding import check_method, starting_centres
from voronoi_gui.core.stepping import Partition
from voronoi_gui.translation import tr

try:
    from sklearn import base, exceptions, utils
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        tr('VoronoiKMeans needs scikit-learn: pip install "voronoi-gui[sklearn]"'), name=error.name
    ) from error

_METHODS = ("best", "lloyd", "exact")
_RUNS_PER_EFFORT = 10


class VoronoiKMeans(
    base.ClassNamePrefixFeaturesOutMixin,  # type: ignore[misc]
    base.TransformerMixin,  # type: ignore[misc]
    base.ClusterMixin,  # type: ignore[misc]
    base.BaseEstimator,  # type: ignore[misc]
):
    """k-means clustering by a global search, with the parameters and attributes of `KMeans`.

    `method` is "best" (`core.find_best`), "lloyd" (`core.lloyd`, which is what `KMeans` does) or
    "exact" (`core.prove`, whose `Proof` is then in `proof_`).

    "lloyd" takes the best of `n_init` runs from `init`, of at most `max_iter` steps. The
    other two always converge, and never end worse than an `init` that is an array or a callable,
    whose order their classes follow. They search longer if `n_init` is above 10.

    `tol`, `verbose`, `copy_x` and `algorithm` have no effect. Sparse input is made dense.
    """

    def __init__(
        self,
        n_clusters: int = 8,
        method: str = "best",
        random_state: int | np.random.RandomState | None = 0,
        *,
        init: str | ArrayLike | Callable[..., ArrayLike] = "k-means++",
        n_init: int | str = "auto",
        max_iter: int | None = None,
        tol: float = 0.0,
        verbose: int = 0,
        copy_x: bool = True,
        algorithm: str = "lloyd",
    ) -> None:
        self.n_clusters = n_clusters
        self.method = method
        self.random_state = random_state
        self.init = init
        self.n_init = n_init
        self.max_iter = max_iter
        self.tol = tol
        self.verbose = verbose
        self.copy_x = copy_x
        self.algorithm = algorithm

    def fit(self, X: Any, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        """Find the classes. `inertia_` is a sum: the total weight times J_W."""
        self._check_parameters()
        cloud = _cloud_of(self._validated(X, reset=True), sample_weight)
        if cloud.n < self.n_clusters:
            raise InputError(
                tr("n_samples={n} should be >= n_clusters={k}.", n=cloud.n, k=self.n_clusters)
            )
        result = self._best_result(cloud, column_names(X))
        partition = Partition(cloud, np.array(result.centres))
        if not partition.classes.masses.all():
            message = tr("Some clusters are empty, perhaps because points are repeated.")
            warnings.warn(message, exceptions.ConvergenceWarning, stacklevel=2)
        self.cluster_centers_ = partition.centres
        self.labels_ = result.labels.astype(np.int32)
        self.inertia_ = _sum_of_squares(partition)
        self.n_iter_ = max(1, result.steps)
        self._n_features_out = self.n_clusters
        return self

    def predict(self, X: Any) -> NDArray[np.int32]:
        """The nearest centre of each point, and at equal distances the lowest-numbered."""
        cloud = Cloud.of(self._validated(X))
        return cloud.labels(self._centres).astype(np.int32)

    def transform(self, X: Any) -> NDArray[Any]:
        """The distance from each point to each centre."""
        points = self._validated(X)
        distances: NDArray[Any] = cdist(points, self._centres).astype(points.dtype, copy=False)
        return distances

    def score(self, X: Any, y: object = None, sample_weight: ArrayLike | None = None) -> float:
        """Minus the sum of the squared distances to the nearest centres."""
        cloud = _cloud_of(self._validated(X), sample_weight)
        return -_sum_of_squares(Partition(cloud, self._centres))

    def fit_predict(
        self, X: Any, y: object = None, sample_weight: ArrayLike | None = None
    ) -> NDArray[np.int32]:
        return self.fit(X, sample_weight=sample_weight).labels_

    def fit_transform(
        self, X: Any, y: object = None, sample_weight: ArrayLike | None = None
    ) -> NDArray[Any]:
        return self.fit(X, sample_weight=sample_weight).transform(X)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    @property
    def _centres(self) -> Floats:
        """Scripts may assign to `cluster_centers_`, as they do with `KMeans`."""
        return as_centres(self.cluster_centers_, self.n_features_in_)

    def _validated(self, X: Any, reset: bool = False) -> NDArray[Any]:
        if not reset:
            utils.validation.check_is_fitted(self)
        if has_masked(X) or _holds_dates(X):
            as_points(X)  # refuses what scikit-learn would read as numbers
        points = utils.validation.validate_data(
            self, X, reset=reset, accept_sparse="csr", dtype=[np.float64, np.float32]
        )
        return np.asarray(points.toarray() if issparse(points) else points)

    def _check_parameters(self) -> None:
        check_k(self.n_clusters)
        if self.method not in _METHODS:
            raise InputError(
                tr("The method must be best, lloyd or exact, not {name}.", name=self.method)
            )
        if isinstance(self.init, str):
            check_method(self.init)
        for name, value, default in (
            ("n_init", self.n_init, "auto"),
            ("max_iter", self.max_iter, None),
        ):
            if value != default and not (isinstance(value, int | np.integer) and value > 0):
                raise InputError(
                    tr(
                        "{name} must be a whole number above 0, not {value}.",
                        name=name,
                        value=value,
                    )
                )

    def _best_result(self, cloud: Cloud, names: list[Hashable] | None) -> Result:
        k, random = self.n_clusters, utils.check_random_state(self.random_state)
        runs = _RUNS_PER_EFFORT if self.n_init == "auto" else int(self.n_init)

        def seed() -> int:
            return int(random.randint(2**31 - 1))

        def start() -> Floats:
            if isinstance(self.init, str):
                return starting_centres(cloud, k, self.init, seed())
            given = (
                self.init(cloud.points, k, random_state=random)
                if callable(self.init)
                else self.init
            )
            centres = as_centres(given, cloud.p, names=names)
            if len(centres) != k:
                raise InputError(
                    tr("Expected k = {k} centres to start from, not {n}.", k=k, n=len(centres))
                )
            return centres

        if self.method == "lloyd":
            is_drawn = callable(self.init) or isinstance(self.init, str)
            once = not is_drawn or (self.n_init == "auto" and self.init == "k-means++")
            results = (lloyd(cloud, start(), self.max_iter) for _ in range(1 if once else runs))
            return min(results, key=lambda result: result.objective)
        given = None if isinstance(self.init, str) else start()
        # A whole number is the core's own seed, so that both give the same classes.
        own_seed = (
            int(self.random_state) if isinstance(self.random_state, int | np.integer) else seed()
        )
        try:
            best = find_best(
                cloud, k, own_seed, effort=max(1, runs / _RUNS_PER_EFFORT), start=given
            )
        except TooFewPoints:
            return lloyd(cloud, starting_centres(cloud, k, "k-means++", own_seed))
        if self.method == "exact":
            self.proof_ = prove(cloud, k, best.labels, seed=own_seed)
            best = self.proof_.result
        return best if given is None else _in_order_of(given, best, cloud)


def _holds_dates(values: Any) -> bool:
    types = values.dtypes if is_frame(values) else [getattr(values, "dtype", None)]
    return any(
        getattr(own, "kind", None) in ("m", "M") or getattr(own, "is_temporal", bool)()
        for own in types
    )


def _cloud_of(points: NDArray[Any], weights: Any) -> Cloud:
    is_one_number = isinstance(weights, int | float | np.number)
    return as_cloud(points, weights=np.full(len(points), weights) if is_one_number else weights)


def _sum_of_squares(partition: Partition) -> float:
    mean = partition.inertia.within + partition.off_centre
    return float(partition.classes.masses.sum()) * mean


def _in_order_of(given: Floats, result: Result, cloud: Cloud) -> Result:
    """With each class numbered as the given centre that it corresponds to."""
    _, order = linear_sum_assignment(cdist(given, result.centres, "sqeuclidean"))
    renumbered = lloyd(cloud, result.centres[order])  # ties may now fall another way
    return replace(renumbered, steps=result.steps + renumbered.steps)
