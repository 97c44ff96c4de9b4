"""Writes results and metadata in the T4 format, as `kernel_tuner.file_utils` does."""

import json
import platform
from collections.abc import Collection, Iterable
from importlib import metadata
from pathlib import Path
from typing import Any

from ._program import Program
from ._project import PathLike
from ._results import PHASES, Row
from ._trace import plain

_INVALIDITY = {
    None: "correct",
    "wrong": "correctness",
    "compile_error": "compile",
    "timeout": "timeout",
}


def _store(name: PathLike, content: dict[str, Any]) -> None:
    path = Path(name if str(name).endswith(".json") else f"{name}.json")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"schema_version": "1.0.0", **content}, default=plain))


def _entry(row: Row, parameters: Collection[str], objective: str) -> dict[str, Any]:
    described = {*parameters, "times", "timestamp", *(f"{phase}_time" for phase in PHASES)}
    return {
        "timestamp": row["timestamp"],
        "configuration": {name: row[name] for name in parameters},
        "objectives": [objective],
        "times": {
            "compilation": row["compile_time"],  # Kernel Tuner's spelling
            "compilation_time": row["compile_time"],  # the schema's
            "benchmark": row["benchmark_time"],
            "framework": row["framework_time"],
            "search_algorithm": row["strategy_time"],
            "validation": row["verification_time"],
            "runtimes": row.get("times", []),
        },
        "invalidity": _INVALIDITY.get(row.get("hone_status"), "runtime"),
        "correctness": int("hone_status" not in row),
        "measurements": [
            {"name": name, "value": value, "unit": "ms" if name == "time" else ""}
            for name, value in row.items()
            if name not in described
        ],
    }


def store_output_file(
    output_filename: PathLike,
    results: Iterable[Row],
    tune_params: Collection[str],
    objective: str = "time",
) -> None:
    """Writes the results of `tune_kernel`."""
    entries = [_entry(row, tune_params, objective) for row in results]
    _store(output_filename, {"metadata": {"timeunit": "milliseconds"}, "results": entries})


def store_metadata_file(metadata_filename: PathLike) -> None:
    """Writes the devices that Hone finds, the system, and the installed Python packages."""
    devices = Program().ask("devices", "--json")
    packages = sorted(f"{found.name}=={found.version}" for found in metadata.distributions())
    hardware = {"hardware_description": devices, "operating_system": platform.platform()}
    environment = {"device_query": {"devices": devices}, "requirements": packages}
    _store(metadata_filename, {"metadata": {"hardware": hardware, "environment": environment}})
