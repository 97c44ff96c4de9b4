"""A run's results in Kernel Tuner's shapes."""

import re
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from ._metrics import Metrics
from ._project import Project
from ._trace import Configuration

Row = dict[str, Any]

ERROR = "__error__"
PHASES = ["compile", "verification", "benchmark", "strategy", "framework"]
_ACTIVITIES = {"check": "verification_time", "time": "benchmark_time"}


def fail(row: Row, status: str, message: str) -> None:
    row[ERROR] = "CompilationFailedConfig" if status == "compile_error" else "RuntimeFailedConfig"
    row |= {"hone_status": status, "hone_message": message}


def output_groups(database: Path, run: int) -> list[int]:
    """How many configurations gave each output in a cross-check, from the most common down."""
    with closing(sqlite3.connect(database)) as connection:
        counts = connection.execute(
            "SELECT count(*) FROM results JOIN details ON result = id "
            "WHERE run = ? AND camp != 0 GROUP BY camp ORDER BY 1 DESC",
            [run],
        )
        return [count for (count,) in counts]


def read_rows(project: Project, database: Path, run: int, metrics: Metrics) -> list[Row]:
    exported = project.program.ask("export", database, "--format=json", f"--run={run}")["runs"][0]
    started = datetime.fromisoformat(exported["started"])
    rows = []
    for result in exported["results"]:
        message = result.get("message", "")
        if re.match(r"its block exceeds the device's \d+ threads", message):
            continue  # such a configuration is not in Kernel Tuner's space
        row = project.space.original(result["parameters"])
        if result["status"] == "ok":
            row |= {"time": result["time_ms"], "times": result["samples_ms"]}
        else:
            fail(row, result["status"], message)
        row |= {f"{phase}_time": 0.0 for phase in PHASES}
        row |= {key: 1e3 * result["spent_s"].get(kind, 0) for kind, key in _ACTIVITIES.items()}
        row["compile_time"] = result["compile_ms"] or 0.0
        if ERROR not in row:
            metrics.add_to(row)
        row["timestamp"] = str(started + timedelta(seconds=result["arrived_s"]))
        rows.append(row)
    return rows


def find_row(project: Project, rows: list[Row], parameters: Configuration) -> Row:
    positions = project.space.positions(parameters)
    return next(row for row in rows if project.space.positions(row) == positions)
