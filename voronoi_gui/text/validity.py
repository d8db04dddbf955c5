"""Whether classes are real, and how many there are, in plain words."""

from collections.abc import Sequence

from voronoi_gui.core.analysis.choose_k import Choice, Score
from voronoi_gui.core.analysis.validity.noise import NoiseComparison
from voronoi_gui.core.analysis.validity.stability import Stability
from voronoi_gui.text.numbers import listed, percent
from voronoi_gui.translation import tr, tr_plural, translatable

_REASONS = {
    "untested": translatable("There are too few different points or values of k to test classes."),
    "like_noise": translatable(
        "The data looks like one group: at no k does it divide clearly better than random data "
        "with no classes."
    ),
    "repeats": translatable("The rows are just that many different points, repeated."),
    "silhouette": translatable("Its classes stand farthest apart, by the silhouette."),
    "both_indices": translatable(
        "Of the k with nearly the best silhouette, it has the best Calinski–Harabasz index."
    ),
    "beats_noise": translatable("It scores best of the k that clearly beat random data."),
}
_SEPARATIONS = {
    "strong": translatable("The classes are well apart (silhouette {width:.2f})."),
    "reasonable": translatable("The classes are fairly distinct (silhouette {width:.2f})."),
    "weak": translatable("The classes touch or overlap (silhouette {width:.2f})."),
    "none": translatable("The classes shade into each other (silhouette {width:.2f})."),
}
_GRADES = {
    "highly_stable": translatable("very stable"),
    "stable": translatable("stable"),
    "doubtful": translatable("doubtful"),
    "unstable": translatable("unstable"),
    "dissolved": translatable("very unstable"),
}
_MOST_NAMED = 6
_CLEAR_GAIN = 0.9  # of the J_W that noise is left with


def choice_sentences(choice: Choice) -> list[str]:
    """The suggestion, its reason, and the figures behind it."""
    reason, evidence = tr(_REASONS[choice.reason]), choice.evidence
    if close := choice.close_call:
        evidence = close
        reason = tr(
            "It is a close call: at k = {k} the data divides better than random data, but not "
            "clearly. There may be groups that touch.",
            k=close.k,
        )
    sentences = [tr("Suggested: k = {k}.", k=choice.suggested), reason]
    if evidence and evidence.noise and choice.reason != "repeats":
        sentences.append(noise_figures(evidence.k, evidence.inertia.explained, evidence.noise))
        sentences += separation(evidence) if choice.suggested > 1 else []
    if choice.at_limit:
        sentences.append(tr("That is the top of the range, so try a wider one."))
    return sentences


def separation(score: Score) -> list[str]:
    return [tr(_SEPARATIONS[score.separation], width=score.silhouette)] if score.separation else []


def samples_used(scores: Sequence[Score]) -> list[str]:
    noise = next((score.noise.sampled for score in scores if score.noise), None)
    silhouette = next((score.sampled for score in scores if score.sampled), None)
    sentences = []
    if noise:
        sentences.append(
            tr_plural(
                "The comparison with random data uses a sample of {n} point.",
                "The comparison with random data uses a sample of {n} points.",
                noise,
            )
        )
    if silhouette:
        sentences.append(
            tr_plural(
                "The silhouette uses a sample of {n} point.",
                "The silhouette uses a sample of {n} points.",
                silhouette,
            )
        )
    return sentences


def in_noise(noise: NoiseComparison | None) -> float | None:
    """J_M / J of the kind of noise that divides best."""
    return None if noise is None else max(noise.uniform, noise.gaussian)


def noise_figures(k: int, explained: float | None, noise: NoiseComparison) -> str:
    return tr_plural(
        "{n} class explains {ours} of the variation here, against {noise} in random data.",
        "{n} classes explain {ours} of the variation here, against {noise} in random data.",
        k,
        ours=percent(explained or 0),
        noise=percent(in_noise(noise) or 0),
    )


def noise_verdict(beaten: bool, explained: float, noise: NoiseComparison) -> str:
    if beaten and 1 - explained < _CLEAR_GAIN * (1 - (in_noise(noise) or 0)):
        return tr("These classes are clearly better than those found in random data.")
    if beaten:
        return tr("These classes are better than those found in random data, but not by much.")
    return tr(
        "These classes are not clearly better than those found in random data. They may be a "
        "useful way to divide the rows, but they may not be natural groups."
    )


def stability_words() -> list[str]:
    return [tr(word) for word in _GRADES.values()]


def stability_texts(stability: Stability) -> list[str]:
    """For each class, its word and figure."""
    return [
        "–"
        if grade is None
        else tr("{word} ({jaccard:.2f})", word=tr(_GRADES[grade]), jaccard=value)
        for grade, value in zip(stability.grades, stability.jaccard.tolist(), strict=True)
    ]


def stability_verdict(stability: Stability, names: Sequence[str]) -> str:
    grades, texts = stability.grades, stability_texts(stability)
    shaky = [j for j, grade in enumerate(grades) if grade not in (None, "highly_stable", "stable")]
    if not shaky:
        least = min(value for value, grade in zip(stability.jaccard, grades, strict=True) if grade)
        return tr(
            "Every class is stable: it comes back in resamples of the rows ({least:.2f} or more).",
            least=least,
        )
    shaky.sort(key=lambda j: stability.jaccard[j])
    worst = [
        tr("class {name} is {grade}", name=names[j], grade=texts[j]) for j in shaky[:_MOST_NAMED]
    ]
    return tr_plural(
        "{n} class does not come back reliably in resamples of the rows: {classes}.",
        "{n} classes do not come back reliably in resamples of the rows: {classes}.",
        len(shaky),
        classes=listed(worst, len(shaky)),
    )


def stability_method(stability: Stability) -> list[str]:
    sentences = [
        tr_plural(
            "Stability is the mean Jaccard index over {n} bootstrap sample: 1 if the class always "
            "comes back whole.",
            "Stability is the mean Jaccard index over {n} bootstrap samples: 1 if the class always "
            "comes back whole.",
            stability.resamples,
        )
    ]
    return sentences + stability_sample(stability)


def stability_sample(stability: Stability) -> list[str]:
    if not stability.sampled:
        return []
    return [
        tr_plural(
            "Stability uses a sample of {n} point.",
            "Stability uses a sample of {n} points.",
            stability.sampled,
        )
    ]
