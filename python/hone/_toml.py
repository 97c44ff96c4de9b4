"""Writes the little of TOML that a project needs."""

import json
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

Table = dict[str, Any]


def spell(value: object) -> str:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, Mapping):
        return "{ " + ", ".join(_pair(key, item) for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(spell, value)) + "]"
    if isinstance(value, float):
        return repr(value)
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _pair(key: str, value: object) -> str:
    return f"{key if re.fullmatch('[A-Za-z0-9_]+', key) else spell(key)} = {spell(value)}"


def project_text(name: str, kernel: Table) -> str:
    """Keys whose value is None or an empty list or table are left out."""
    lines = ["format = 1", "", f"[kernel.{name}]"]
    tables = []
    for key, value in kernel.items():
        if value is None or value in ([], {}):
            continue
        if isinstance(value, Mapping):
            tables += ["", f"[kernel.{name}.{key}]", *map(_pair, value, value.values())]
        elif isinstance(value, list) and isinstance(value[0], Mapping):
            lines += [f"{key} = [", *(f"  {spell(item)}," for item in value), "]"]
        else:
            lines.append(_pair(key, value))
    return "\n".join([*lines, *tables, ""])
