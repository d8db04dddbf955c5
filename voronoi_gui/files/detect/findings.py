"""What the reader concluded about a table, as ids and values that a workspace can store."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    rule: str
    columns: tuple[int, ...] = ()
    value: str = ""  # a code or a count, for the rules that have one


# The rules that judge a column, and the role that each gives it.
ROLES = {
    "id-name": "identifier",
    "id-values": "identifier",
    "counter": "identifier",
    "class-name": "class",
    "class-values": "class",
    "time-name": "time",
    "time-values": "time",
    "code-name": "code",
    "code-values": "code",
    "ticked": "code",
    "unnamed": "stray",
    "empty": "gappy",
    "gappy": "gappy",
    "constant": "constant",
}
