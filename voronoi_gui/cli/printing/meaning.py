"""How many classes there are, what they are like, and whether they are real."""

import math
from dataclasses import asdict
from typing import TYPE_CHECKING

from voronoi_gui.cli.printing.parts import Part, aligned
from voronoi_gui.core.analysis.choose_k import Choice, Score
from voronoi_gui.core.analysis.validity.noise import NoiseComparison
from voronoi_gui.text import validity
from voronoi_gui.text.numbers import figure, percent
from voronoi_gui.translation import tr, tr_plural

if TYPE_CHECKING:
    from voronoi_gui.model.describing.description import Description
    from voronoi_gui.model.describing.profiles import Example, NumberProfile

_MARKED = 1 / 3  # of the full shade


def choice_of_k(choice: Choice) -> Part:
    rows = [["k", "J_W", "J_M/J", tr("random"), "Calinski-Harabasz", tr("silhouette"), ""]]
    for score in choice.scores:
        shares = score.inertia.explained, validity.in_noise(score.noise)
        indices = score.calinski_harabasz, score.silhouette
        rows.append(
            [
                str(score.k),
                figure(score.inertia.within),
                *("-" if share is None else percent(share) for share in shares),
                *("-" if index is None else figure(index) for index in indices),
                tr("suggested") if score.k == choice.suggested else "",
            ]
        )
    fields: dict[str, object] = {
        "suggested_k": choice.suggested,
        "suggestion_reason": choice.reason,
        "scores": list(map(_score, choice.scores)),
        "silhouette_sample": choice.scores[0].sampled,
    }
    sentences = [*validity.choice_sentences(choice), *validity.samples_used(choice.scores)]
    return Part([*aligned(rows), *sentences], fields)


def described(description: Description) -> list[Part]:
    return [_classes(description), _columns(description), _verdict(description)]


def _classes(description: Description) -> Part:
    sheet, lines, entries = description.snapshot.state.sheet, [], []

    def examples(found: list[Example]) -> list[dict[str, object]]:
        return [
            {"row": sheet.position_of(each.row) + 1, "name": each.name, "distance": each.distance}
            for each in found
        ]

    names, grades = (
        description.snapshot.class_names,
        validity.stability_texts(description.stability),
    )
    for label, (name, own) in enumerate(zip(names, description.profiles.classes, strict=True)):
        lines.append(
            tr_plural(
                "Class {name}, {n} row: {sentence}",
                "Class {name}, {n} rows: {sentence}",
                own.count,
                name=name,
                sentence=own.sentence,
            )
        )
        facts = [
            (tr("stability"), grades[label]),
            (tr("typical"), tr(", ").join(each.name for each in own.typical)),
            (tr("farthest"), tr(", ").join(each.name for each in own.farthest)),
            *((column.name, column.text(label)) for column in description.profiles.texts),
        ]
        lines += [f"  {title}: {text}" for title, text in facts if text and own.count]
        entries.append(
            {
                "name": name,
                "sentence": own.sentence,
                "means": {c.name: _known(c.means[label]) for c in description.profiles.numbers},
                "over_represented": {
                    c.name: list(map(asdict, c.values[label])) for c in description.profiles.texts
                },
                "typical": examples(own.typical),
                "farthest": examples(own.farthest),
            }
        )
    return Part(lines, {"profiles": entries})


def _columns(description: Description) -> Part:
    names, columns = description.snapshot.class_names, description.profiles.numbers
    rows = [[tr("means"), *(f"{name}  " for name in names), tr("all rows"), "J_M/J", ""]]
    rows += [
        [
            column.name,
            *(_marked(column, label) for label in range(len(names))),
            column.text(None),
            column.explained_text,
            "" if column.used else tr("not used"),
        ]
        for column in columns
    ]
    key = tr("+ and - mark a mean half a standard deviation or more from that of all rows.")
    explained = {column.name: _known(column.explained) for column in columns}
    return Part([*aligned(rows), key], {"explained_by_column": explained})


def _verdict(description: Description) -> Part:
    stability = description.stability
    fields: dict[str, object] = {
        "stability": list(map(_known, stability.jaccard)),
        "stability_grades": stability.grades,
        "stability_sample": stability.sampled,
        "silhouette": description.score.silhouette,
        "beats_noise": description.beats_noise,
        "noise": _noise(description.noise),
    }
    return Part([*description.verdict, *description.method], fields)


def _marked(column: NumberProfile, label: int) -> str:
    shade = column.shade(label)
    return f"{column.text(label)} {' ' if abs(shade) < _MARKED else '+' if shade > 0 else '-'}"


def _score(score: Score) -> dict[str, object]:
    return {
        "k": score.k,
        "J_W": score.inertia.within,
        "explained": score.inertia.explained,
        "calinski_harabasz": score.calinski_harabasz,
        "silhouette": score.silhouette,
        "beats_noise": score.noise and score.noise.beaten,
        "noise": _noise(score.noise),
    }


def _noise(noise: NoiseComparison | None) -> dict[str, object] | None:
    if noise is None:
        return None
    return {
        "uniform": noise.uniform,
        "gaussian": noise.gaussian,
        "needed": noise.needed,
        "sample": noise.sampled,
    }


def _known(value: float) -> float | None:
    return None if math.isnan(value) else float(value)
