"""Check a certificate that no partition into k classes has a J_W below some bound.

    python check_certificate.py FILE

This file stands alone, and needs only Python. Each number in a certificate is read as the nearest
64-bit float, and from there on the arithmetic is in whole numbers and fractions, so it is exact.

The scatter of a class is the least Σ w·‖x − c‖² over all centres c. J_W is the scatter of all the
classes divided by Σ w. Given any price r for each point, let profit(c) = Σ w·max(0, r − ‖x − c‖²).
A class about c has scatter ≥ Σ w·r − profit(c), the sum being over its own points. So a partition
has scatter ≥ Σ w·r − k · (the greatest profit), and it is enough to check that no centre makes
too much profit. Centroids lie in the box around the points, so only that is searched.
"""

import hashlib
import json
import math
import sys
from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from fractions import Fraction
from pathlib import Path
from typing import Any

Point = Sequence[int]
Disc = tuple[Point, int, int]  # a point, its weight and its price

FINENESS = 2**50  # extra digits, so that boxes can be halved and slopes rounded up at little cost


class Refused(Exception):
    pass


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Refused(reason)


def numbers(values: Any, length: int, name: str) -> list[Fraction]:
    fits = isinstance(values, list) and len(values) == length
    fits = fits and all(type(x) in (int, float) and abs(x) <= sys.float_info.max for x in values)
    require(fits, f"{name} must be finite numbers, {length} in all")
    return [Fraction(float(value)) for value in values]


def unit_for(values: Sequence[Fraction]) -> int:
    """A factor that makes each of the values a whole number."""
    return FINENESS * math.lcm(*{value.denominator for value in values})


def scatter_of(points: list[Point], weights: list[int], labels: list[int]) -> Fraction:
    classes: dict[int, list[tuple[Point, int]]] = {}
    for point, weight, label in zip(points, weights, labels, strict=True):
        classes.setdefault(label, []).append((point, weight))
    scatter = Fraction(0)
    for members in classes.values():
        for axis in range(len(points[0])):
            total = sum(w * x[axis] for x, w in members)
            scatter += sum(w * x[axis] ** 2 for x, w in members)
            scatter -= Fraction(total**2, sum(w for _, w in members))
    return scatter


def none_below(points: list[Point], weights: list[int], k: int, bound: Fraction) -> bool:
    """Try every partition, a point at a time. Adding a point never lowers the scatter."""
    stack: list[tuple[int, Fraction, list[tuple[int, Point]]]] = [(0, Fraction(0), [])]
    while stack:
        placed, scatter, classes = stack.pop()  # each class as its weight and Σ w·x
        if scatter >= bound:
            continue
        if placed == len(points):
            return False
        point, w = points[placed], weights[placed]
        if len(classes) < k:
            stack.append((placed + 1, scatter, [*classes, (w, [w * x for x in point])]))
        for at, (mass, sums) in enumerate(classes):
            apart = sum((mass * x - total) ** 2 for x, total in zip(point, sums, strict=True))
            joined = mass + w, [total + w * x for x, total in zip(point, sums, strict=True)]
            more = Fraction(w * apart, mass * (mass + w))
            stack.append((placed + 1, scatter + more, [*classes[:at], joined, *classes[at + 1 :]]))
    return True


def add_term(sums: list[int], point: Point, factor: int, level: int) -> None:
    """Add factor·(level − ‖x − c‖²) to the function Σ 2·sums[a]·c[a] − sums[-2]·‖c‖² + sums[-1]."""
    for axis, x in enumerate(point):
        sums[axis] += factor * x
        level -= x * x
    sums[-2] += factor
    sums[-1] += factor * level


def greatest(sums: list[int], box: list[tuple[int, int]]) -> Fraction:
    """The greatest value of such a function in a box."""
    value, curvature = Fraction(sums[-1]), sums[-2]
    for pull, (low, high) in zip(sums, box, strict=False):
        if curvature * low < pull < curvature * high:
            value += Fraction(pull * pull, curvature)
        else:
            value += max(c * (2 * pull - curvature * c) for c in (low, high))
    return value


def no_profit_above(discs: list[Disc], allowed: Fraction) -> bool:
    """Halve boxes until, in each, a function that is never below the profit stays within bounds."""
    box = [(min(axis), max(axis)) for axis in zip(*(disc[0] for disc in discs), strict=True)]
    stack = [(box, [0] * (len(box) + 2), discs)]
    while stack:
        box, inside, discs = stack.pop()
        inside, crossing, chords = list(inside), [], [0] * len(inside)
        for disc in discs:
            point, weight, price = disc
            near = far = 0  # the least and greatest squared distance from the point to the box
            for x, (low, high) in zip(point, box, strict=True):
                below, above = x - low, high - x
                far += below * below if below > above else above * above
                near += below * below if below < 0 else above * above if above < 0 else 0
            if far <= price:
                add_term(inside, point, weight, price)
            elif near < price:
                # max(0, price − d) is convex in d, so it lies below its chord from near to far.
                add_term(chords, point, weight * (price - near) // (far - near) + 1, far)
                crossing.append(disc)
        if greatest([a + b for a, b in zip(inside, chords, strict=True)], box) <= allowed:
            continue
        axis = max(range(len(box)), key=lambda at: box[at][1] - box[at][0])
        low, high = box[axis]
        if high - low < 2 or greatest(inside, box) > allowed:
            return False
        for half in ((low, (low + high) // 2), ((low + high) // 2, high)):
            stack.append(([*box[:axis], half, *box[axis + 1 :]], inside, crossing))
    return True


def checksum(fields: dict[str, Any]) -> str:
    rest = {name: value for name, value in fields.items() if name != "sha256"}
    text = json.dumps(rest, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def check(fields: Any) -> str:
    """What the certificate proves. Raises `Refused` if it does not."""
    is_ours = isinstance(fields, dict) and fields.get("format") == "voronoi-gui certificate"
    require(is_ours, "this is not a certificate")
    require(fields.get("version") == 1, "this checker reads only version 1")
    require(fields.get("sha256") == checksum(fields), "it was changed after it was written")
    k, rows, labels, scale = map(fields.get, ("k", "points", "labels", "scale"))
    require(type(k) is int and k > 0, "k must be a whole number above 0")
    require(isinstance(rows, list) and rows, "it has no points")
    require(isinstance(scale, list) and scale, "it has no scale")
    n, scale = len(rows), numbers(scale, len(scale), "the scale")
    table = [numbers(row, len(scale), "each point's coordinates") for row in rows]
    table = [[x * factor for x, factor in zip(row, scale, strict=True)] for row in table]
    masses = numbers(fields.get("weights", [1] * n), n, "the weights")
    require(min(masses) > 0, "the weights must be above 0")
    numbers(labels, n, "the labels")
    require(len(set(labels)) <= k, "the partition has more than k classes")
    stated = [fields.get("lower_bound"), fields.get("within")]
    bound, claimed = numbers(stated, 2, "lower_bound and within")

    unit, weight_unit = unit_for([x for row in table for x in row]), unit_for(masses)
    points: list[Point] = [[int(x * unit) for x in row] for row in table]
    weights = [int(mass * weight_unit) for mass in masses]
    per_within = sum(weights) * unit**2  # the scatter, in these units, for a J_W of 1
    within = scatter_of(points, weights, labels) / per_within
    require(abs(within - claimed) <= within / 10**6, "the partition does not have the stated J_W")
    require(bound <= within, "the bound is above the partition's own J_W")
    if "prices" in fields:
        prices = [int(price * unit**2) for price in numbers(fields["prices"], n, "the prices")]
        revenue = sum(w * price for w, price in zip(weights, prices, strict=True))
        discs = list(zip(points, weights, prices, strict=True))
        holds = no_profit_above(discs, (revenue - bound * per_within) / k)
        require(holds, "the prices do not prove the bound")
    else:
        require(none_below(points, weights, k, bound * per_within), "a partition beats the bound")
    gap = 100 * (within - bound) / within if within else within
    return (
        f"no partition of these {n} points into {k} classes has a J_W below "
        f"{digits(bound, 10, ROUND_FLOOR)}. The one given has {digits(within, 10, ROUND_CEILING)}, "
        f"within {digits(gap, 2, ROUND_CEILING)} % of the best possible"
    )


def digits(value: Fraction, count: int, rounding: str) -> str:
    return f"{Context(count, rounding).divide(value.numerator, value.denominator):g}"


def main(arguments: Sequence[str]) -> int:
    if len(arguments) != 1 or arguments[0] in ("-h", "--help"):
        print("Give the name of one certificate file, to have it checked.", file=sys.stderr)
        return 2
    try:
        print(f"Valid: {check(json.loads(Path(arguments[0]).read_bytes()))}.")
        return 0
    except OSError as error:
        reason = f"the file cannot be read ({error.strerror})"
    except (ValueError, RecursionError):
        reason = "the file is damaged, or is not JSON"
    except Refused as refusal:
        reason = str(refusal)
    print(f"Refused: {reason}.", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
