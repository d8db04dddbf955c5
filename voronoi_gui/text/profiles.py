"""A class in a few words, made from the columns' names."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from voronoi_gui.text.numbers import coordinate
from voronoi_gui.translation import localised, tr

# In standard deviations from the overall mean.
_NOTABLE, _CLEAR, _EXTREME = 0.25, 0.45, 1.5
_MOST_TRAITS, _MOST_VALUES = 4, 2
_AS_TELLING = 0.6  # of a trait's score, for another to be named beside it or in its place
_WORTH_OPPOSING = 0.15  # of the strongest trait's score
_LONGEST_NAME = 60
_UNIT = re.compile(
    r"(?<=\w{3}) (?:[cmk]m|[mk]?g|ml|usd|eur|pln|pct|\((?:[cmk]?m|[mk]?g|%|k?\$)\))$"
)


@dataclass(frozen=True)
class Trait:
    column: str
    score: float  # standard deviations from the overall mean


@dataclass(frozen=True)
class FrequentValue:
    value: str
    share: float  # of the class
    overall_share: float


def class_sentence(traits: Sequence[Trait], values: Sequence[tuple[str, FrequentValue]]) -> str:
    """Such as "high cash advance, low purchases". `values` go with their columns' names."""
    phrases = [_trait_phrase(trait) for trait in _telling(traits)]
    majorities = [pair for pair in values if pair[1].share > max(0.5, 1.25 * pair[1].overall_share)]
    majorities.sort(key=lambda pair: pair[1].overall_share - pair[1].share)
    phrases = phrases or [tr("close to the average")]
    phrases += [_value_phrase(*pair) for pair in majorities[:_MOST_VALUES]]
    return tr(", ").join(phrases)


def spoken(name: str) -> str:
    """CASH_ADVANCE is read as cash advance. Short capitals, such as GDP, stay."""
    words = " ".join(name.replace("_", " ").split())[:_LONGEST_NAME] or name
    return words.lower() if name.isupper() and re.search(r"[^\W\d_]{5}", name) else words


def mean(value: float, deviation: float) -> str:
    """With the same decimals throughout a column, unless they would leave a mean no two digits."""
    if math.isnan(value):
        return "–"
    resolution = max(min(deviation / 30, abs(value) / 5 or math.inf), deviation / 300)
    if not (resolution > 1e-9 and abs(value) < 1e15):
        return coordinate(value, resolution)
    decimals = max(-math.floor(math.log10(resolution)), 0)
    return localised(f"{round(float(value), decimals) + 0.0:,.{decimals}f}")


def frequent_values(values: Sequence[FrequentValue]) -> str:
    return tr(", ").join(
        tr(
            "{value} in {share:.0f} % (overall {overall:.0f} %)",
            value=each.value,
            share=100 * each.share,
            overall=100 * each.overall_share,
        )
        for each in values
    )


def _telling(traits: Sequence[Trait]) -> list[Trait]:
    """The strongest and those that point its way, then the others, of which one has a place."""
    notable = sorted((t for t in traits if abs(t.score) >= _NOTABLE), key=lambda t: -abs(t.score))
    heads = list(dict.fromkeys(_head_of(trait, notable) for trait in notable[: 5 * _MOST_TRAITS]))
    if not heads:
        return []
    bar = min(_CLEAR, _AS_TELLING * abs(heads[0].score))
    chosen = [trait for trait in heads if abs(trait.score) >= bar][:_MOST_TRAITS]
    opposite = next((trait for trait in heads if trait.score * heads[0].score < 0), None)
    if opposite and opposite not in chosen and -opposite.score / heads[0].score > _WORTH_OPPOSING:
        chosen = [*chosen[: _MOST_TRAITS - 1], opposite]
    return sorted(chosen, key=lambda trait: (trait.score * heads[0].score < 0, -abs(trait.score)))


def _head_of(trait: Trait, traits: Sequence[Trait]) -> Trait:
    """Cash advance speaks for cash advance frequency, if it says much the same."""
    words = _words(trait)
    alike = (
        other
        for other in traits
        if other.score / trait.score >= _AS_TELLING and set() < _words(other) < words
    )
    return min(alike, key=lambda other: len(_words(other)), default=trait)


def _words(trait: Trait) -> set[str]:
    return set(re.findall(r"[^\W_]+", trait.column.casefold()))


def _trait_phrase(trait: Trait) -> str:
    name, size = _UNIT.sub("", spoken(trait.column)), abs(trait.score)
    if trait.score > 0:
        if size < _CLEAR:
            return tr("rather high {name}", name=name)
        return (
            tr("high {name}", name=name) if size < _EXTREME else tr("very high {name}", name=name)
        )
    if size < _CLEAR:
        return tr("rather low {name}", name=name)
    return tr("low {name}", name=name) if size < _EXTREME else tr("very low {name}", name=name)


def _value_phrase(column: str, frequent: FrequentValue) -> str:
    about = {"name": spoken(column), "value": frequent.value[:_LONGEST_NAME]}
    if frequent.share == 1:
        return tr("{name} always {value}", **about)
    return tr("{name} mostly {value}", **about)
