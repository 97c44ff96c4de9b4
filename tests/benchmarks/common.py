"""What the benchmarks share: where things are, and how to ask Hone."""

import argparse
import json
import os
import subprocess
from pathlib import Path
from typing import Any

Json = dict[str, Any]

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PROGRAMS = ROOT / "build/release/bin"
EXAMPLES = ROOT / "resources/examples"
DATA = Path(os.environ.get("HONE_SHARED_DATA", ROOT / "../shared/data"))


def parser_with_hone(description: str) -> argparse.ArgumentParser:
    """Its --hone is absolute, since some commands run in other folders."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--hone", type=lambda text: Path(text).resolve(), default=PROGRAMS / "hone")
    return parser


def output_of(*words: object, **environment: str) -> str:
    command = [str(word) for word in words]
    return subprocess.check_output(command, env=os.environ | environment, text=True)


def ask(*words: object, **environment: str) -> Any:
    """The JSON value that a command prints."""
    return json.loads(output_of(*words, **environment))


def results_of(hone: Path, database: Path, *options: object) -> list[Json]:
    """Of the last run that `hone export` writes with these options."""
    return list(ask(hone, "export", database, "--format", "json", *options)["runs"][-1]["results"])


def times_of(results: list[Json]) -> dict[str, float]:
    """In ms, by the text of each timed configuration."""
    return {str(row["parameters"]): row["time_ms"] for row in results if row["time_ms"]}
