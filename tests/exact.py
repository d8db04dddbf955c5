"""The lecture's definitions in exact fractions: the reference for everything computed in floats."""

from fractions import Fraction

SIX_POINTS = [[1, 1], [2, 2], [3, 3], [3, 4], [4, 3], [5, 2]]


def on_paper(rows):
    """Numbers as a student reads them: 0.1 is one tenth."""
    return [[Fraction(str(value)) for value in row] for row in rows]


def distance(a, b):
    return sum((x - y) ** 2 for x, y in zip(a, b, strict=True))


def centroid(points):
    return [sum(column) / len(points) for column in zip(*points, strict=True)]


def classes_of(points, labels):
    classes = {}
    for point, label in zip(points, labels, strict=True):
        classes.setdefault(label, []).append(point)
    return classes


def voronoi(points, centres):
    return [min(range(len(centres)), key=lambda j: distance(x, centres[j])) for x in points]


def inertias(points, labels):
    """J, J_W and J_M."""
    middles = {label: centroid(members) for label, members in classes_of(points, labels).items()}
    g, n = centroid(points), len(points)
    return (
        sum(distance(x, g) for x in points) / n,
        sum(distance(x, middles[label]) for x, label in zip(points, labels, strict=True)) / n,
        sum(distance(middles[label], g) for label in labels) / n,
    )


def run(points, centres):
    """(centres, labels) before the first step and after each one."""
    while True:
        labels = voronoi(points, centres)
        yield centres, labels
        classes = classes_of(points, labels)
        moved = [centroid(classes[j]) if j in classes else c for j, c in enumerate(centres)]
        if moved == centres:
            return
        centres = moved
