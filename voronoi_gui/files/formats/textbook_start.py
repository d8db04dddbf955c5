"""The starting centres that an exercise gives in its sentences, by name or as plain numbers."""

import re
from collections.abc import Iterator, Mapping

from voronoi_gui.files.delimited.notation import parse_number

STARTING = re.compile(r"\b(?:initial|start|seed|początk)", re.IGNORECASE)
SENTENCE_END = re.compile(r"[.?!]\s")

_CENTRES = re.compile(
    r"\b(?:cent(?:er|re|roid)|seed|środk)\w*|(?<!k-)(?<!k )\bmeans\b|\bstart(?:ing)? from",
    re.IGNORECASE,
)
_AND = r"(?:\s*[,;&]\s*(?:and\s+)?|\s+(?:and|i|oraz)\s+)"
_NUMBER = r"(?:[^\W\d]_?[\d₀-₉]{1,2}\s*=\s*)?(-?\d++(?:[.,]\d++)?+)(?![\w/]|[.,]\d)"
_NUMBERS = re.compile(rf"(?:\s+(?:are|as|at|be|to|są))*[\s:=]+({_NUMBER}(?:{_AND}{_NUMBER})+)")


def named_start(text: str, points: Mapping[str, list[float]]) -> list[list[float]]:
    """As in "the initial centres are A1, A4 and A7"."""
    name = rf"(?<!\w)(?:{'|'.join(map(re.escape, points))})(?![\w'′])"
    for sentence in _about_the_start(text) if points else ():
        if listed := re.search(rf"{name}(?:{_AND}{name})+", sentence):
            return [points[each] for each in re.findall(name, listed[0])]
    return []


def start_on_a_line(text: str) -> list[list[float]]:
    """As in "the initial means are m1 = 2 and m2 = 4"."""
    for sentence in _about_the_start(text):
        for topic in _CENTRES.finditer(sentence):
            if listed := _NUMBERS.match(sentence, topic.end()):
                numbers = [parse_number(each) for each in re.findall(_NUMBER, listed[1])]
                return [] if None in numbers else [[x] for x in numbers if x is not None]
    return []


def _about_the_start(text: str) -> Iterator[str]:
    return filter(_CENTRES.search, filter(STARTING.search, SENTENCE_END.split(text)))
