#!/usr/bin/env python3
"""Times Hone and Kernel Tuner as they build the spaces in $HONE_SHARED_DATA/space-definitions.

Hone's time is that of the whole `hone space` process. Kernel Tuner's is that of its Searchspace
alone, without starting Python or importing. Each is the best of several. Needs kernel_tuner.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from common import DATA, parser_with_hone
from kernel_tuner.searchspace import Searchspace

COLUMNS = "{:<16} {:>10} {:>10} {:>18}"


def count_with_hone(hone: Path, file: Path) -> int:
    return int(json.loads(subprocess.check_output([hone, "space", file, "--json"]))["valid"])


def count_with_kernel_tuner(space: dict[str, Any]) -> int:
    values = {entry["Name"]: json.loads(entry["Values"]) for entry in space["TuningParameters"]}
    restrictions = [entry["Expression"] for entry in space["Conditions"]]
    return int(Searchspace(values, restrictions, max_threads=1024).size)


def best_milliseconds(count: Callable[[], int], expected: int, repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        found = count()
        times.append(1e3 * (time.perf_counter() - start))
        if found != expected:
            sys.exit(f"{count} found {found} configurations, not {expected}")
    return min(times)


def main() -> None:
    parser = parser_with_hone(__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    settings = parser.parse_args()
    files = sorted((DATA / "space-definitions").glob("*.json"))
    if not files:
        sys.exit(f"there are no spaces in {DATA / 'space-definitions'}")

    print(COLUMNS.format("space", "valid", "Hone, ms", "Kernel Tuner, ms"))
    our_total = their_total = 0.0
    for file in files:
        document = json.loads(file.read_text())
        size = document["Expected"]["ValidSize"]
        timed = partial(best_milliseconds, expected=size, repeats=settings.repeats)
        ours = timed(partial(count_with_hone, settings.hone, file))
        theirs = timed(partial(count_with_kernel_tuner, document["ConfigurationSpace"]))
        print(COLUMNS.format(file.stem, size, f"{ours:.1f}", f"{theirs:.1f}"))
        our_total += ours
        their_total += theirs
    print(COLUMNS.format("together", "", f"{our_total:.1f}", f"{their_total:.1f}"))
    print(f"Hone is {their_total / our_total:.0f} times as fast.")


if __name__ == "__main__":
    main()
