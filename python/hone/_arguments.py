"""NumPy's arrays and scalars as a project's arguments."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._toml import Table

Array = NDArray[Any]

_RELATIVE_TOLERANCE = 1e-5  # that of numpy.allclose, which Kernel Tuner checks with


def _order(array: Array) -> Literal["C", "F"]:
    """A kernel sees an array as it lies in memory."""
    return "F" if array.flags.f_contiguous and not array.flags.c_contiguous else "C"


def _flat(array: Array, like: Array) -> Array:
    native = array.astype(like.dtype.newbyteorder("="), copy=False)
    return native.reshape(like.shape).ravel(_order(like)).view(np.uint8)


def shaped_like(saved: Array, like: Array) -> Array:
    values = saved.view(like.dtype.newbyteorder("="))
    return values.reshape(like.shape, order=_order(like)).astype(like.dtype, copy=False)


def _type_of(dtype: np.dtype[Any], what: str) -> str:
    if dtype.hasobject or dtype.kind in "USmM":
        raise TypeError(f"{what} holds {dtype}, which a kernel cannot take")
    if dtype.kind == "c":
        return f"float{dtype.itemsize * 4}x2"
    return "uint8" if dtype.names else dtype.name


def _scalar(name: str, value: np.generic, what: str) -> Table:
    if isinstance(value, np.void) and value.dtype.names:
        if value.dtype != np.dtype([(n, value.dtype[n]) for n in value.dtype.names], align=True):
            raise TypeError(f"{what} is not laid out as C does; give its dtype align=True")
        fields = []
        for field in value.dtype.names:
            for at, item in enumerate(np.ravel(value[field])):
                fields.append(_scalar(f"{name}_{field}_{at}", item, what))
        return {"name": name, "fields": fields}
    if value.dtype == np.uint64 and value.item() >= 2**63:
        value = value.view(np.int64)  # the same bits, since TOML ends there
    number = value.item()
    return {
        "name": name,
        "type": _type_of(value.dtype, what),
        "value": [number.real, number.imag] if isinstance(number, complex) else number,
    }


def _declarations(text: str, entry: str, count: int) -> list[str]:
    """The function's parameters. They are blank unless all its declarations plainly agree."""
    code = re.sub(r"//[^\n]*|/\*.*?\*/", " ", text, flags=re.DOTALL)
    function = re.escape(entry.split("<")[0].split("::")[-1].strip())
    found = set(re.findall(rf"\b{function}\s*\(([^{{;]*)\)\s*\{{", code))
    listed = found.pop() if len(found) == 1 else ""
    parts = listed.split(",")
    return parts if len(parts) == count and not re.search("[#<(]", listed) else [""] * count


class Arguments:
    """Collects the tables of `arguments` and `symbols`, and the arrays that they name."""

    def __init__(
        self, values: Sequence[Any], texts: Sequence[str], entry: str, taken: Collection[str]
    ) -> None:
        if not isinstance(values, list | tuple):
            raise TypeError("arguments must be a list")
        self.values = list(values)
        self.files: dict[str, Array] = {}
        self.names: list[str] = []
        self._only_read: list[bool] = []
        signatures = [_declarations(text, entry, len(values)) for text in texts]
        for at, declared in enumerate(zip(*signatures, strict=True)):
            name = re.search(r"[\s*&]([A-Za-z_]\w*)\s*$", declared[0], re.ASCII)
            usable = name and name[1] not in {*taken, *self.names, "i"}
            self.names.append(name[1] if name and usable else f"argument_{at}")
            constant = r"\b(const|__constant|constant)\b[^*]*\*[^*]*$"
            self._only_read.append(all(re.search(constant, text) for text in declared))

    def _file(self, name: str, array: Array, like: Array) -> Table:
        self.files[f"data/{name}.bin"] = _flat(array, like)
        return {"file": f"data/{name}.bin"}

    def _buffer(self, name: str, array: Array, what: str) -> Table:
        if array.size == 0:
            raise ValueError(f"{what} is empty")
        kind = _type_of(array.dtype, what)
        return {"name": name, "type": kind, "fill": self._file(name, array, array)}

    def symbols(self, cmem_args: Mapping[str, Any] | None) -> list[Table]:
        return [
            self._buffer(name, np.asarray(value), f"cmem_args[{name!r}]")
            for name, value in (cmem_args or {}).items()
        ]

    def tables(
        self, access: str, answer: Sequence[Any] | None = None, atol: float = 0
    ) -> list[Table]:
        """`access` is for the arrays that have no answer and that the kernel may write."""
        if answer is not None and len(answer) != len(self.values):
            raise TypeError(f"answer has {len(answer)} entries for {len(self.values)} arguments")
        tables = []
        for at, (name, value) in enumerate(zip(self.names, self.values, strict=True)):
            what, expected = f"arguments[{at}]", None if answer is None else answer[at]
            if isinstance(value, np.generic):
                if expected is not None and expected != value:
                    raise ValueError(f"answer[{at}] differs from a scalar, which cannot change")
                tables.append(_scalar(name, value, what))
                continue
            if not isinstance(value, np.ndarray):
                raise TypeError(
                    f"{what} is of type {type(value).__name__}; it must be a NumPy array, or a "
                    "NumPy scalar such as numpy.int32(n)"
                )
            table = self._buffer(name, value, what)
            table["access"] = "read" if self._only_read[at] else access
            if expected is not None:
                table |= self._expectation(at, np.asarray(expected), atol)
            tables.append(table)
        return tables

    def _expectation(self, at: int, expected: Array, atol: float) -> Table:
        value = self.values[at]
        if expected.size != value.size or not np.can_cast(expected.dtype, value.dtype, "same_kind"):
            raise TypeError(
                f"answer[{at}] has {expected.size} of {expected.dtype}, but its argument has "
                f"{value.size} of {value.dtype}"
            )
        relative = 0 if value.dtype.kind in "biu" or value.dtype.names else _RELATIVE_TOLERANCE
        return {
            "access": "read_write",
            "expect": self._file(f"{self.names[at]}.answer", expected, value),
            "tolerance": {"relative": relative, "absolute": atol},
        }
