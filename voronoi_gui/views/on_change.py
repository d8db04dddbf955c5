"""Skipping work that would only repeat itself."""

from collections.abc import Callable
from typing import Generic, ParamSpec

_Arguments = ParamSpec("_Arguments")


class OnChange(Generic[_Arguments]):
    """Calls a function only when its arguments differ from the last ones."""

    def __init__(self, function: Callable[_Arguments, object]) -> None:
        self._function = function
        self._last: object = None

    def __call__(self, *arguments: _Arguments.args, **named: _Arguments.kwargs) -> None:
        if (arguments, named) != self._last:
            self._last = arguments, named
            self._function(*arguments, **named)
