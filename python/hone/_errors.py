"""What the package raises and warns of."""

import inspect
import warnings


class HoneError(RuntimeError):
    """Hone refused the project, or no configuration worked."""


class UnsupportedOptionError(NotImplementedError):
    """Going on without the named option would give other results than those asked for."""


class HoneWarning(UserWarning):
    """An option was not followed to the letter, or some results cannot be trusted."""


def warn(message: str) -> None:
    """Blames the caller's line, since Python shows a warning once for each line."""
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, HoneWarning, stacklevel=level)
