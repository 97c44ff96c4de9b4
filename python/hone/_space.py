"""The parameters, and Kernel Tuner's many ways to write something that depends on them."""

import copy
import importlib
import inspect
import itertools
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from ._errors import UnsupportedOptionError
from ._trace import Configuration, Function, Variable, function_of, literal, plain, trace

_LONGEST_TABLE = 1_000_000  # the limit of a list in Hone's expressions


class _Watched(dict[str, Any]):
    """A configuration that notes which of its values are read."""

    def __init__(self, values: Configuration, read: set[str]) -> None:
        super().__init__(values)
        self._read = read

    def __getitem__(self, name: str) -> Any:
        value = super().__getitem__(name)
        self._read.add(name)
        return value

    def __iter__(self) -> Iterator[str]:  # keeps dict(p) and **p from bypassing __getitem__
        return super().__iter__()

    def copy(self) -> Configuration:
        return {name: self[name] for name in self}

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401

    def items(self) -> Any:
        return self.copy().items()

    def values(self) -> Any:
        return self.copy().values()


def _solvable(constraint: object, configuration: Configuration) -> bool:
    """Such objects only work inside their own solver."""
    problem = importlib.import_module("constraint").Problem()
    for name, value in configuration.items():
        problem.addVariable(name, [value])
    problem.addConstraint(copy.copy(constraint), list(configuration))
    return problem.getSolution() is not None


class Space:
    def __init__(self, tune_params: Mapping[str, Iterable[Any]]) -> None:
        self.values: dict[str, list[Any]] = {}
        for name, values in tune_params.items():
            if isinstance(values, str) or not isinstance(values, Iterable):
                raise TypeError(f"tune_params[{name!r}] must be a list of values")
            self.values[name] = list({literal(value): value for value in values}.values())
            if not self.values[name]:
                raise ValueError(f"tune_params[{name!r}] has no values")
        self.variables = {name: Variable(name, values) for name, values in self.values.items()}
        self.constraints: list[str] = []
        self.tables: dict[str, list[Any]] = {}  # the project's constants
        self._tests: list[Function] = []
        self._positions = {
            name: {literal(value): at for at, value in enumerate(values)}
            for name, values in self.values.items()
        }

    def first(self) -> Configuration:
        return {name: values[0] for name, values in self.values.items()}

    def positions(self, configuration: Configuration) -> tuple[int, ...]:
        return tuple(self._positions[name][literal(configuration[name])] for name in self.values)

    def original(self, parameters: Configuration) -> Configuration:
        """The caller's own objects, for values that came back from Hone."""
        pairs = zip(self.values.items(), self.positions(parameters), strict=True)
        return {name: values[at] for (name, values), at in pairs}

    def restrict(self, restrictions: Any) -> None:
        if restrictions is None:
            return
        alone = isinstance(restrictions, str) or callable(restrictions)
        for restriction in [restrictions] if alone else restrictions:
            test = self._test_of(restriction)
            self._tests.append(test)
            given = restriction if isinstance(restriction, str) else test
            self.constraints.append(self.expression(given, "restrictions"))

    def allows(self, configuration: Configuration) -> bool:
        try:
            return all(test(configuration) for test in self._tests)
        except ZeroDivisionError:
            return False

    def _test_of(self, restriction: Any) -> Function:
        if isinstance(restriction, str):
            return lambda p: function_of(restriction)(p)
        names = list(self.values)
        if paired := isinstance(restriction, tuple):
            restriction, names = restriction[:2]
        if hasattr(restriction, "preProcess"):  # one of python-constraint's
            return lambda p: _solvable(restriction, {name: p[name] for name in names})
        taken = inspect.signature(restriction).parameters.values()
        if any(parameter.kind is parameter.VAR_KEYWORD for parameter in taken):
            return lambda p: restriction(**{name: p[name] for name in names})
        needed = [parameter for parameter in taken if parameter.default is parameter.empty]
        if not paired and all(parameter.name in names for parameter in needed):
            named = [parameter.name for parameter in taken if parameter.name in names]
            return lambda p: restriction(**{name: p[name] for name in named})
        if not paired and len(needed) == 1 and needed[0].kind is not needed[0].VAR_POSITIONAL:
            return lambda p: restriction(p)
        return lambda p: restriction(*(p[name] for name in names))

    def expression(self, given: object, option: str) -> str:
        """`given` is a number, an expression, or a function of a configuration."""
        if isinstance(given, str):
            if not re.search(r"\b(np|numpy)\.", given):
                return given.strip()
            given = function_of(given)
        if not callable(given):
            return literal(given)
        return trace(given, self.variables) or self._tabulate(given, option)

    def _tabulate(self, function: Function, option: str) -> str:
        """Over the parameters that it reads, which only calling it shows."""
        read: set[str] = set()
        while True:
            names = [name for name in self.values if name in read]
            table: list[Any] = []
            for configuration in self._product(names, option):
                try:
                    table.append(plain(function(_Watched(configuration, read))))
                except ZeroDivisionError:  # such a configuration is not valid
                    table.append(0)
                if len(read) > len(names):
                    break
            else:
                return self._look_up(names, table)

    def each_valid(self, number_of: Callable[[Configuration], int], option: str) -> str:
        """Like `expression`, for a function that must only see valid configurations."""
        names = list(self.values)
        table = [number_of(p) if self.allows(p) else 0 for p in self._product(names, option)]
        return self._look_up(names, table)

    def _product(self, names: list[str], option: str) -> Iterator[Configuration]:
        if math.prod(len(self.values[name]) for name in names) > _LONGEST_TABLE:
            raise UnsupportedOptionError(
                f"{option}: Hone needs this function's result for each combination of "
                f"{', '.join(names)}, and there are over {_LONGEST_TABLE:,}"
            )
        first = self.first()
        for values in itertools.product(*(self.values[name] for name in names)):
            yield first | dict(zip(names, values, strict=True))

    def _look_up(self, names: list[str], table: list[Any]) -> str:
        number = len(self.tables)
        self.tables[f"hone_table_{number}"] = table
        terms, stride = [], len(table)
        for name in names:
            values = self.values[name]
            stride //= len(values)
            self.tables[f"hone_values_{name}"] = [plain(value) for value in values]
            terms.append(
                f"{stride} * sum(hone_at for hone_at in range({len(values)}) "
                f"if hone_values_{name}[hone_at] == {name})"
            )
        return f"hone_table_{number}[{' + '.join(terms) or 0}]"
