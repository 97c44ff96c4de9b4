"""Turns a Python function into one of Hone's expressions, by calling it with stand-ins.

Unlike reading its source, this follows closures and helpers, and works in an interactive session.
"""

import json
import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NoReturn

import numpy as np

Configuration = dict[str, Any]
Function = Callable[[Configuration], Any]

_MOST_BRANCHES = 64
_SPOT_CHECKS = 500
_FUNCTIONS = {"np": np, "numpy": np, "math": math, "ceil": math.ceil, "floor": math.floor}


@dataclass(frozen=True)
class Variable:
    name: str  # in Hone's expressions
    values: Sequence[Any]  # all of a parameter's, or examples of a measurement's


def plain(value: object) -> bool | int | float | str:
    """The value as a project holds it. Other objects become the text that their macro gets."""
    if isinstance(value, np.generic):
        value = value.item()
    return value if isinstance(value, bool | int | float | str) else str(value)


def literal(value: object) -> str:
    value = plain(value)
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


@cache
def function_of(text: str) -> Function:
    """Evaluates the caller's own expression as Python, which is what Kernel Tuner does."""
    code = compile(text.strip(), "<expression>", "eval")
    return lambda values: eval(
        code, _FUNCTIONS | {name: values[name] for name in _names(code) if name in values}
    )


def _names(code: Any) -> list[str]:
    nested = [_names(inner) for inner in code.co_consts if hasattr(inner, "co_names")]
    return [name for names in [code.co_names, *nested] for name in names]


@dataclass
class _Path:
    """One way through a function's branches. Those beyond `choices` are taken."""

    choices: list[bool]
    conditions: list[str] = field(default_factory=list)


class _Term:
    __array_ufunc__ = None  # makes NumPy's scalars leave their operators to this class

    def __init__(self, text: str, path: _Path) -> None:
        self.text, self.path = text, path

    def __bool__(self) -> bool:
        conditions, choices = self.path.conditions, self.path.choices
        if self.text not in conditions:
            conditions.append(self.text)
        if len(conditions) > _MOST_BRANCHES:
            self._refuse()
        at = conditions.index(self.text)
        return at >= len(choices) or choices[at]

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("the function needs a concrete value")

    __repr__ = __hash__ = _refuse


def _text(value: object) -> str:
    if isinstance(value, _Term):
        return value.text
    if not isinstance(value, int | float | str | np.number | np.bool_):
        raise TypeError("Hone's expressions have no such value")
    text = literal(value)
    return f"({text})" if text.startswith("-") else text


def _operator(pattern: str) -> Callable[..., _Term]:
    return lambda *terms: _Term(pattern.format(*map(_text, terms)), terms[0].path)


def _define_operators() -> None:
    arithmetic = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%"}
    arithmetic |= {"pow": "**", "and": "&", "or": "|", "xor": "^", "lshift": "<<", "rshift": ">>"}
    comparisons = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}
    patterns = {name: f"({{0}} {sign} {{1}})" for name, sign in (arithmetic | comparisons).items()}
    patterns |= {f"r{name}": f"({{1}} {sign} {{0}})" for name, sign in arithmetic.items()}
    patterns |= {name: f"{name}({{0}})" for name in ("abs", "ceil", "floor")} | {"neg": "(-{0})"}
    for name, pattern in patterns.items():
        setattr(_Term, f"__{name}__", _operator(pattern))


_define_operators()


def _explore(function: Function, variables: Mapping[str, Variable]) -> str:
    calls = 0

    def follow(choices: list[bool]) -> str:
        nonlocal calls
        if (calls := calls + 1) > 2 * _MOST_BRANCHES:
            raise TypeError("the function has too many branches")
        path = _Path(choices)
        result = _text(function({key: _Term(v.name, path) for key, v in variables.items()}))
        if len(path.conditions) <= len(choices):
            return result
        condition = path.conditions[len(choices)]
        yes, no = follow([*choices, True]), follow([*choices, False])
        if no == condition:
            return f"({condition} and {yes})"
        return f"({condition} or {no})" if yes == condition else f"({yes} if {condition} else {no})"

    return follow([])


def _outcome(function: Function, values: Configuration) -> object:
    try:
        return plain(function(values))
    except ZeroDivisionError:
        return None


def _agrees(text: str, function: Function, variables: Mapping[str, Variable]) -> bool:
    """`isinstance` and `is` see the stand-ins for what they are, so a trace can be wrong."""
    traced, draw = function_of(text), random.Random(0)
    for _ in range(_SPOT_CHECKS):
        values = {key: draw.choice(variable.values) for key, variable in variables.items()}
        ours = _outcome(traced, {variables[key].name: plain(v) for key, v in values.items()})
        theirs = _outcome(function, values)
        if isinstance(ours, float) and isinstance(theirs, float):
            if not math.isclose(ours, theirs, rel_tol=1e-6):  # NumPy may compute in float32
                return False
        elif ours != theirs:
            return False
    return True


def trace(function: Function, variables: Mapping[str, Variable]) -> str | None:
    """None where the function does more than arithmetic, comparisons and branches."""
    try:
        text = _explore(function, variables)
        if not _agrees(text, function, variables):
            return None
    except Exception:  # a fault of the function's own shows when it is called with real values
        return None
    return text[1:-1] if text.startswith("(") else text
