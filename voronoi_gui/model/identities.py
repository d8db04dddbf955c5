"""What people know each class by, whatever its points are: a name and a colour."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice

from voronoi_gui.core.checks import InputError
from voronoi_gui.files import class_name, parse_number
from voronoi_gui.translation import tr


@dataclass(frozen=True)
class Identities:
    own_names: tuple[str, ...] = ()  # empty for a class that goes by its number
    colours: tuple[int, ...] = ()  # places in the theme's lists of colours and symbols

    @classmethod
    def numbered(cls, k: int) -> Identities:
        return cls(("",) * k, tuple(range(k)))

    @classmethod
    def named(cls, names: Sequence[str], colours: Iterable[int] | None = None) -> Identities:
        own = tuple("" if name == str(j) else name for j, name in enumerate(names, 1))
        return cls(own, tuple(range(len(own)) if colours is None else colours))

    def __len__(self) -> int:
        return len(self.own_names)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """All different, so that a saved file tells the classes apart."""
        taken = {_meaning(name) for name in self.own_names if name}
        spare = (number for number in count(len(self) + 1) if number not in taken)
        return tuple(
            name or str(next(spare) if j in taken else j)
            for j, name in enumerate(self.own_names, 1)
        )

    def colour(self, label: int) -> int:
        """No class, which is −1, has the colour −1."""
        return self.colours[label] if label >= 0 else -1

    def badge(self, label: int) -> str:
        """The number on a class's centre."""
        name = self.names[label]
        return name if name.isdecimal() and len(name) < 5 else str(label + 1)

    def find(self, name: str) -> int | None:
        return self._labels.get(_meaning(name))

    def resized(self, k: int) -> Identities:
        """New classes get the colours that are free."""
        more, used = max(k - len(self), 0), set(self.colours)
        free = islice((colour for colour in count() if colour not in used), more)
        return Identities(self.own_names[:k] + ("",) * more, (*self.colours[:k], *free))

    def picked(self, labels: Iterable[int]) -> Identities:
        kept = list(labels)
        return Identities(
            tuple(self.own_names[j] for j in kept), tuple(self.colours[j] for j in kept)
        )

    def renamed(self, label: int, text: str) -> Identities:
        """An empty text gives the class its number back."""
        name = class_name(text) if text.strip() else ""
        if name is None:
            raise InputError(tr("{name!r} would be read back as a missing class.", name=text))
        if name and self.find(name) not in (None, label):
            raise InputError(tr("There is a class called {name} already.", name=name))
        own = "" if name == str(label + 1) else name
        names = (*self.own_names[:label], own, *self.own_names[label + 1 :])
        return Identities(names, self.colours)

    @cached_property
    def _labels(self) -> dict[float | str, int]:
        return {_meaning(name): label for label, name in enumerate(self.names)}


def _meaning(name: str) -> float | str:
    """In a file, 1 and 1.0 are the same class."""
    number = parse_number(name)
    return name if number is None else number
