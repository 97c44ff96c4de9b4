"""Metrics and objectives."""

import re
from collections.abc import Mapping, Sequence

from ._errors import UnsupportedOptionError
from ._space import Space
from ._toml import Table
from ._trace import Configuration, Function, Variable, function_of, trace

_EXAMPLES = [10 ** (exponent / 4) for exponent in range(-16, 17)]  # for spot checks of a trace


def _higher_is_better(name: str, given: bool | None) -> bool:
    if given is not None:
        return given
    if name in ("time", "energy", "cost", "loss"):
        return False
    if name == "fitness" or re.search("/[sWJ]$", name):
        return True
    raise ValueError(f"objective={name!r} needs objective_higher_is_better")


def objectives_of(
    objective: str | Sequence[str] | None, higher_is_better: bool | Sequence[bool] | None
) -> dict[str, bool]:
    names = [objective] if isinstance(objective, str) else list(objective or ["time"])
    directions: Sequence[bool | None]
    if isinstance(higher_is_better, Sequence):
        directions = higher_is_better
    else:
        directions = [higher_is_better] * len(names)
    if len(directions) != len(names):
        raise ValueError("objective_higher_is_better needs an entry for each objective")
    return {n: _higher_is_better(n, way) for n, way in zip(names, directions, strict=True)}


class Metrics:
    """Python computes the values that are returned. Hone gets those that can be formulas."""

    def __init__(self, given: Mapping[str, str | Function] | None, space: Space) -> None:
        if not isinstance(given, Mapping | None):
            raise ValueError("metrics must be a dictionary")
        self.functions = {
            name: function_of(metric) if isinstance(metric, str) else metric
            for name, metric in (given or {}).items()
        }
        self._variables = space.variables | {"time": Variable("time_ms", _EXAMPLES)}
        self._formulas: dict[str, Table] = {}
        for name, function in self.functions.items():
            if formula := trace(function, self._variables):
                self._add(name, formula)
            else:
                self._variables.pop(name, None)

    def _add(self, label: str, formula: str) -> str:
        name = "user_" + re.sub("[^a-z0-9]+", "_", label.lower())
        while name in self._formulas or name in self._variables:
            name += "_"
        self._formulas[name] = {"formula": formula, "label": label}
        self._variables[label] = Variable(name, _EXAMPLES)
        return name

    def can_steer(self, objectives: Mapping[str, bool]) -> bool:
        return all(name in self._variables for name in objectives)

    def table(self, objectives: Mapping[str, bool], exhaustive: bool) -> Table:
        steering = []
        for label, higher in objectives.items():
            if label in self._variables:
                name = self._variables[label].name
                if name not in self._formulas and (higher or name != "time_ms"):
                    name = self._add(label, name)
                if name in self._formulas:
                    self._formulas[name]["better"] = "higher" if higher else "lower"
                steering.append(name)
            elif label not in self.functions:
                raise ValueError(f"objective={label!r} is not 'time', a metric or a parameter")
            elif not exhaustive or len(objectives) > 1:
                raise UnsupportedOptionError(
                    f"objective={label!r} is more than arithmetic on the time and the parameters, "
                    "so it cannot steer a search. It works alone, with strategy='brute_force'"
                )
        return {"objective": steering, "metrics": self._formulas}

    def add_to(self, row: Configuration) -> None:
        for name, function in self.functions.items():
            row[name] = function(row)
