"""Kernel Tuner's strategies as Hone's."""

from collections.abc import Mapping
from typing import Any

from ._errors import UnsupportedOptionError, warn
from ._toml import Table

_SAME = {name: name for name in ("auto", "exhaustive", "random", "genetic", "annealing", "local")}
_SAME |= {"brute_force": "exhaustive", "random_sample": "random"}
_NEAREST = {"genetic_algorithm": "genetic", "simulated_annealing": "annealing"}
_NEAREST |= dict.fromkeys(["mls", "greedy_mls", "ordered_greedy_mls", "greedy_ils"], "local")
_NEAREST |= dict.fromkeys(["bayes_opt", "skopt", "minimize", "basinhopping", "diff_evo"], "auto")
_NEAREST |= dict.fromkeys(["dual_annealing", "pso", "firefly_algorithm", "nsga2", "nsga3"], "auto")
_NEAREST |= dict.fromkeys(["pyatf_strategies", "hybrid_vndx", "adaptive_tabu_greywolf"], "auto")
_DEFAULT_FRACTION = 0.1


def search_of(
    strategy: object, strategy_options: Mapping[str, Any] | None, seed: int | None
) -> tuple[Table, float | None]:
    """The project's `search`, and the share of the space to try if that sets the budget."""
    strategy = strategy or "brute_force"
    if not isinstance(strategy, str):
        raise UnsupportedOptionError("strategy must be a name: Hone cannot call one in Python")
    if strategy in _NEAREST:
        warn(f"strategy={strategy!r} is replaced by Hone's {_NEAREST[strategy]!r}")
    elif strategy not in _SAME:
        raise ValueError(f"strategy={strategy!r} is none of {', '.join(_SAME | _NEAREST)}")
    options = {key: value for key, value in (strategy_options or {}).items() if value is not None}
    search: Table = {"strategy": (_SAME | _NEAREST)[strategy]}
    fraction = None
    if "max_fevals" in options:
        search["budget"] = int(options.pop("max_fevals"))
    elif strategy == "random_sample":
        fraction = options.pop("fraction", _DEFAULT_FRACTION)
    if "time_limit" in options:
        search["time"] = f"{options.pop('time_limit'):f}s"
    if seed is not None:
        search["seed"] = seed
    for key in options:
        warn(f"strategy_options[{key!r}] is not used")
    return search, fraction
