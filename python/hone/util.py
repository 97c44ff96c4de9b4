"""The helpers of `kernel_tuner.util` that scripts use on results."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from ._results import ERROR


def get_best_config(
    results: Iterable[dict[str, Any]], objective: str, objective_higher_is_better: bool = False
) -> dict[str, Any]:
    """The best of the results that did not fail."""
    pick = max if objective_higher_is_better else min
    return pick((row for row in results if ERROR not in row), key=lambda row: row[objective])


def get_config_string(
    params: Mapping[str, Any],
    keys: Collection[str] | None = None,
    units: Mapping[str, str] | None = None,
) -> str:
    """One line of `name=value`, for all of `params` or only for `keys`."""
    return ", ".join(
        f"{name}={f'{value:.4g}' if isinstance(value, float) else value}"
        + (units or {}).get(name, "")
        for name, value in params.items()
        if not keys or name in keys
    )
