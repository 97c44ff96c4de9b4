"""The grid and the block, by Kernel Tuner's rules."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, SupportsIndex

from ._space import Space
from ._toml import Table
from ._trace import Configuration, Function, function_of

Size = SupportsIndex | str
ProblemSize = Size | Sequence[Size] | Callable[[Configuration], Size | Sequence[Size]]
Factor = Size | Callable[[Configuration], int]
Divisor = Factor | Sequence[Factor] | None

_DEFAULT_BLOCK = ("256", "1", "1")


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _axes(size: Any) -> list[Any]:
    axes = list(size) if _is_list(size) else [size]
    if not 1 <= len(axes) <= 3:
        raise ValueError("problem_size must have one to three entries")
    return axes + [1] * (3 - len(axes))


def _axis_of(problem_size: Function, axis: int) -> Function:
    def size(configuration: Configuration) -> Any:
        value = _axes(problem_size(configuration))[axis]
        return function_of(value)(configuration) if isinstance(value, str) else value

    return size


class Launch:
    def __init__(
        self,
        space: Space,
        problem_size: ProblemSize,
        divisors: Sequence[Any],
        block_size_names: Sequence[str] | None,
    ) -> None:
        given = list(block_size_names or [])
        if isinstance(block_size_names, str) or len(given) > 3:
            raise ValueError("block_size_names must be a list of up to three names")
        by_case = {name.lower(): name for name in space.values}
        usual = [by_case.get(f"block_size_{axis}", f"block_size_{axis}") for axis in "xyz"]
        self._names = given + usual[len(given) :]
        self.tuned_names = [name for name in self._names if name in space.values]
        self._block = [
            name if name in space.values else default
            for name, default in zip(self._names, _DEFAULT_BLOCK, strict=True)
        ]
        sizes = (
            [_axis_of(problem_size, axis) for axis in range(3)]
            if callable(problem_size)
            else _axes(problem_size)
        )
        self._sizes = [space.expression(size, "problem_size") for size in sizes]
        self._factors = []
        for axis, name, divisor in zip("xyz", self._names, divisors, strict=True):
            if divisor is None:  # without such a parameter, Kernel Tuner divides by nothing
                divisor = [name] if name in space.values else []
            factors = divisor if _is_list(divisor) else [divisor]
            self._factors.append([space.expression(f, f"grid_div_{axis}") for f in factors])

    def table(self) -> Table:
        return {"block": self._block, "problem_size": self._sizes, "grid_divisors": self._factors}

    def macros(self) -> dict[str, str]:
        macros = dict(zip(self._names, self._block, strict=True))
        for axis, size, factors in zip("xyz", self._sizes, self._factors, strict=True):
            divisor = " * ".join(f"int({factor})" for factor in factors) or "1"
            macros[f"grid_size_{axis}"] = f"ceil_div(int({size}), {divisor})"
        return macros
