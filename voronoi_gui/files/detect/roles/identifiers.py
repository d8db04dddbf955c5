"""Whole numbers that only tell rows or things apart: ids, row numbers, phone and postal codes."""

import re
from collections.abc import Sequence

import numpy as np

from voronoi_gui.files.detect.roles.column import SeenColumn

_THING = (
    r"row|obs(ervation)?|case|record|sample|subject|point|cust(omer)?|client|user|member|account"
    r"|acct|order|invoice|item|product|store|shop|station|site|patient|student|emp(loyee)?|person"
    r"|driver|movie|respondent|participant|object|transaction|ticket|card|serial|klient|kunde"
)
_ID = re.compile(
    rf"(.* )?(id|uid|uuid|identifier|identyfikator|({_THING})(id|key| key))( \d+)?|id .*"
    r"|unnamed \d+|index|(.* )?(ssn|pesel|nip|regon|isbn|ean|upc|sku|imei|iban|barcode)( ?1[03])?"
)
_ID_IF_UNIQUE = re.compile(
    rf"|(\w+ ){{0,2}}(no|nr|num|number|numer|nummer|ref|key|pk)|(nr|numer) .+|\w+(nummer|nr)"
    rf"|id({_THING})|\w{{4,}}(?<!whis)key|reference"
    rf"|(row ?)?(index|idx|num|names?)|l ?p|seqn?|({_THING})(no|num|number)?"
)
_WORD_IN_ID = re.compile(
    r"(hum|ac|lip|sol|liqu|flu|[ap]a|val|gr|rap|hybr|cov|o|ar|rig|orch|pyram|aph|squ|\bra|\ba"
    r"|\bb|\bm|\bk|\bl|t|he|res|madr|dav)id$"
)
_CODE = re.compile(
    r"(?!.* of code)(.* )?(code|kod|zip|plz|fips|cep)( ?\d+)?|(.* )?(?!en|de|uni)\w{3,}code( ?\d)?"
    r"|postal|postleitzahl|kod .*|code postal|c[oó]digo.*"
)
_PHONE = re.compile(r"phone|\b(tel|telefon\w*|tel[eé]fono|mobile|cell|fax|msisdn|contact)\b")
# Names of quantities, whose values are never taken for ids or dates.
QUANTITY = re.compile(
    r"popul|\b(pop|gdp|gnp|cap|n|x|y|z|sum|net|size|area|cost|debt|value|count|total|\d{4})\b"
    r"|revenue|income|price|sales|salary|amount|views|bytes|budget|profit|gross|volume|assets"
    r"|balance|spend|follow|north|east|freq|dist|ludno|cena|przych|umsatz|einwohner|usd|eur\b"
    r"|\b(age|length|width|height|depth|weight|mass|dose|score|temp\w*|speed|wealth|wiek)\b"
)
_ENOUGH = 12  # values, before their pattern means anything


def has_id_name(column: SeenColumn) -> bool:
    if column.name is None or not column.is_whole:
        return False
    if _ID.fullmatch(column.words):
        return True
    ends_in_id = column.words.endswith("id") and not _is_plain_word(column.words)
    return (ends_in_id or bool(_ID_IF_UNIQUE.fullmatch(column.words))) and column.never_repeats


def _is_plain_word(name: str) -> bool:
    """Humid and paid end as an id does. Of those in -tid, only the Nordic word for time counts."""
    found = _WORD_IN_ID.search(name)
    return bool(found) and (not name.endswith("tid") or name.split()[-1] == "tid")


def has_code_name(column: SeenColumn) -> bool:
    if not column.is_whole:
        return False
    is_phone = _PHONE.search(column.words) and np.median(column.values) >= 1e6
    return bool(is_phone or _CODE.fullmatch(column.words))


def is_padded(column: SeenColumn) -> bool:
    """Codes such as 00501, and phone numbers such as +48601234567."""
    return column.is_whole and any(re.fullmatch(r"0\d{2,}|\+\d{9,}", text) for text in column.cells)


def counts_rows(column: SeenColumn) -> bool:
    """1, 2, 3 …, perhaps with some rows taken out, or shuffled."""
    values = column.values
    if not column.is_whole or len(values) < 3:
        return False
    if QUANTITY.search(column.words) and len(column.words) > 1:  # R calls its row numbers X
        return False
    if np.ptp(values - column.rows) == 0:
        return True
    if len(values) < _ENOUGH or len(column.distinct) < len(values) or QUANTITY.search(column.words):
        return False
    if len(values) < 0.95 * len(column.all_values):
        return False
    steps = np.diff(values)
    if (steps > 0).all() or (steps < 0).all():  # a running total never repeats either
        return bool(np.abs(steps).min() == 1 and np.abs(steps).mean() <= 3)
    # The birthday problem: so many measurements in so narrow a range would have met by now.
    meetings = len(values) ** 2 / (2 * (column.high - column.low + 1))
    return bool(meetings > 8 and np.diff(column.distinct).min() == 1)


def has_id_values(column: SeenColumn, others: Sequence[SeenColumn], is_first: bool) -> bool:
    """Long numbers of one length that never repeat, unlike any other column."""
    if len(column.values) < 5 or column.low < 1000 or not column.is_whole:
        return False
    digits = len(f"{column.low:.0f}")
    are_round = digits <= 16 and np.mean(column.values % 100 == 0) > 0.5  # longer ones lose digits
    if QUANTITY.search(column.words) or are_round:
        return False
    if is_first and not column.name and _dwarfs(column, others):
        return True
    if digits < 7 or digits != len(f"{column.high:.0f}") or not column.never_repeats:
        return False
    if digits >= 8 and column.high - column.low < 1e-3 * column.low:  # one prefix, then a serial
        return True
    least = 9 if not is_first else 8 if column.name else 7
    has_like = any(column.high / 10 < other.high < column.high * 10 for other in others)
    return digits >= least and len(column.values) >= _ENOUGH and not has_like


def _dwarfs(column: SeenColumn, others: Sequence[SeenColumn]) -> bool:
    """Whether nearly distinct numbers are of another order than all the columns after them."""
    typical = float(np.median(column.values))
    is_varied = len(column.distinct) >= max(_ENOUGH, 0.9 * len(column.values))
    largest = max(max(other.high, -other.low) for other in others)
    return is_varied and len(others) > 1 and typical > max(1e5, 100 * largest)
