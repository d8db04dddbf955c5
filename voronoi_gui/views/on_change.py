"""Skipping work that would only repeat itself."""

from collections.abc import Callable


class OnChange[**Arguments]:
    """Calls a function only when its arguments differ from the last ones."""

    def __init__(self, function: Callable[Arguments, object]) -> None:
        self._function = function
        self._last: object = None

    def __call__(self, *arguments: Arguments.args, **named: Arguments.kwargs) -> None:
        if (arguments, named) != self._last:
            self._last = arguments, named
            self._function(*arguments, **named)
