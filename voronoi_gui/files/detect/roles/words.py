"""A column's name as plain words, for the rules to match."""

import re
from functools import lru_cache


@lru_cache(maxsize=4096)
def words(name: str) -> str:
    """`CustomerID`, `customer_id` and `Customer-Id` all give "customer id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})", " ", name)
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))
