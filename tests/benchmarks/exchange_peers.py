#!/usr/bin/env python3
"""Checks Hone's imports and exports against other people's tools, and times them.

Each cache named, or else each in $HONE_SHARED_DATA/measured-spaces, is imported and exported.
The T4 export must pass the published schema. Kernel Tuner replays the cache export in simulation
mode, and must find what it finds in the original. Needs kernel_tuner and jsonschema.
"""

import gzip
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import jsonschema  # type: ignore[import-not-found, import-untyped, unused-ignore]
import kernel_tuner
from common import DATA, parser_with_hone
from kernel_tuner.interface import tune_cache

COLUMNS = "{:<30} {:>8} {:>8} {:>8} {:>8}  {}"


def seconds_of(*words: str | Path) -> str:
    start = time.perf_counter()
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
    return f"{time.perf_counter() - start:.2f} s"


def replayed_times(cache: Path) -> dict[tuple[Any, ...], float]:
    names = kernel_tuner.util.read_cache(cache, open_cache=False)["tune_params_keys"]
    results, _ = tune_cache(str(cache), quiet=True)
    return {tuple(row[name] for name in names): row["time"] for row in results}


def check(hone: Path, file: Path, folder: Path) -> bool:
    database, t4, cache, original = (
        folder / name for name in ("r.db", "t4.json", "cache.json", "original.json")
    )
    times = [
        seconds_of(hone, "import", file, "--db", database),
        seconds_of(hone, "export", database, "--format", "t4", "-o", t4),
        seconds_of(hone, "export", database, "--format", "cache", "-o", cache),
    ]
    results = json.loads(t4.read_text())
    schema = json.loads((DATA / "tuner-files/schemas/t4-results.json").read_text())
    jsonschema.validate(results, schema)
    content = file.read_bytes()
    original.write_bytes(gzip.decompress(content) if file.suffix == ".gz" else content)
    ours = replayed_times(cache)
    agrees = bool(ours) and ours == replayed_times(original)
    verdict = f"the same {len(ours)} times" if agrees else "DIFFERS"
    print(COLUMNS.format(file.name, len(results["results"]), *times, verdict), flush=True)
    return agrees


def main() -> int:
    parser = parser_with_hone(__doc__)
    parser.add_argument("caches", nargs="*", type=Path)
    arguments = parser.parse_args()
    files = arguments.caches or sorted((DATA / "measured-spaces").glob("*.json.gz"))
    print(COLUMNS.format("", "results", "import", "T4", "cache", "Kernel Tuner's replay"))
    agreed = []
    for file in files:
        with tempfile.TemporaryDirectory() as folder:
            agreed.append(check(arguments.hone, file, Path(folder)))
    return 0 if agreed and all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
