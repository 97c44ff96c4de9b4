#!/usr/bin/env python3
"""Counts the false alarms of `hone compare`, and the planted slowdowns that it catches.

`record FOLDER` needs the device. It runs `hone tune` and `hone suite` again and again on nine
kernels, each time in new processes and into a new database. In every third run the kernels do 3%
more work. `judge FOLDER` needs only the databases, and compares pairs of them drawn at random.
Since 3% more work is not exactly 3% more time, its last column also counts the unchanged pairs
that would exceed their noise if the new time were 3% longer.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from common import parser_with_hone

KERNELS = """#include <hone/portable.h>
#define ELEMENTS (1 << 23)
HONE_KERNEL void work(HONE_GLOBAL double* y, HONE_GLOBAL const double* a,
                      HONE_GLOBAL const double* b, int threads, int amount) {
    const int thread = HONE_INDEX_X;
    if (thread >= threads) return;
#if kind == 0
    const int laps = amount / ELEMENTS + 1;
    for (int lap = 0; lap < laps; ++lap) {
        for (int i = thread; i < amount / laps; i += threads) y[i] = a[i] + 3 * b[i];
    }
#elif kind == 1
    // Blocks drift apart and find each other's data in the cache, so its time is erratic.
    for (int i = thread; i < amount; i += threads)
        y[i % ELEMENTS] = a[i % ELEMENTS] + 3 * b[i % ELEMENTS];
#elif kind == 2
    float value = thread;
    for (int step = 0; step < amount; ++step) value = value * 0.999f + 0.5f;
    y[thread] = value;
#elif kind == 3
    double sum = 0;
    for (int i = thread; i < amount; i += threads) {
        const unsigned place = (unsigned)i * 2654435761u >> 9;
        sum += a[place] + b[place];
    }
    y[thread] = sum;
#else
    double value = thread;
    for (int step = 0; step < amount; ++step) value = sqrt(value + 2);
    y[thread] = value;
#endif
}
"""
COMMON = """source = "work.kernel"
entry = "work"
problem_size = ["threads"]
arguments = [
  {{ name = "y", type = "float64", size = "2**23" }},
  {{ name = "a", type = "float64", size = "2**23", fill = 1 }},
  {{ name = "b", type = "float64", size = "2**23", fill = 2 }},
  {{ name = "threads", type = "int32", value = "threads" }},
  {{ name = "amount", type = "int32", value = "{amount}" }},
]
"""
HEAD = "format = 1\nconstants = { threads = 270336 }\n"
TRIAD, WRAPPING_TRIAD, MULTIPLY_ADD, GATHER, ROOT = range(5)


class Case(NamedTuple):
    name: str
    kind: int
    amount: int
    reps: int


CASES = [
    Case("triad_short", TRIAD, 900_000, 1000),
    Case("triad_middle", TRIAD, 8_000_000, 100),
    Case("triad_long", TRIAD, 113_000_000, 10),
    Case("triad_erratic", WRAPPING_TRIAD, 110_000_000, 10),
    Case("fma_short", MULTIPLY_ADD, 900, 1000),
    Case("fma_middle", MULTIPLY_ADD, 10_000, 100),
    Case("fma_long", MULTIPLY_ADD, 100_000, 10),
    Case("gather", GATHER, 8_000_000, 30),
    Case("roots", ROOT, 100, 300),
]
MORE = 1.03
COMPARISONS = 100


def write_projects(folder: Path, planted: bool, scale: float) -> dict[str, Path]:
    amounts = [round(case.amount * scale * (MORE if planted else 1)) for case in CASES]
    names = [case.name for case in CASES]
    # One search over all the kernels, since starting the device takes longer than timing them.
    tuning = (
        f"{HEAD}[kernel.work]\n"
        + COMMON.format(amount=f"{amounts}[which]")
        + f'defines = {{ kind = "{[case.kind for case in CASES]}[which]" }}\n'
        + "parameters.block_size_x = [128, 256, 512]\n"
        + f"parameters.which = {{ values = {list(range(len(CASES)))}, changes_problem = true }}\n"
    )
    suite = HEAD + "".join(
        f"[kernel.{name}]\n{COMMON.format(amount=amount)}defines = {{ kind = {case.kind} }}\n"
        f'timing = "reps"\nconstants = {{ reps = {max(1, round(case.reps * scale))} }}\n'
        for name, case, amount in zip(names, CASES, amounts, strict=True)
    )
    folder.mkdir(parents=True)
    (folder / "work.kernel").write_text(KERNELS)
    (folder / "tune.hone.toml").write_text(tuning)
    (folder / "suite.hone.toml").write_text(suite)
    return {command: folder / f"{command}.hone.toml" for command in ("tune", "suite")}


def record(hone: Path, settings: argparse.Namespace) -> bool:
    folder: Path = settings.folder
    projects = {
        state: write_projects(folder / state, state == "planted", settings.scale)
        for state in ("unchanged", "planted")
    }
    start = time.monotonic()
    for number, state in enumerate(["unchanged", "planted", "unchanged"] * (settings.runs // 2)):
        for command, project in projects[state].items():
            database = folder / state / f"{command}-{number:03}.hone.db"
            words: list[str | Path] = [hone, command, project, "--db", database, "--no-check"]
            subprocess.run(words, stdout=subprocess.DEVNULL, check=True)
        print(f"{time.monotonic() - start:6.1f} s: run {number}, {state}", flush=True)
    return True


def compare(hone: Path, base: Path, new: Path) -> tuple[bool, dict[str, Any]]:
    """Whether it raised an alarm, and the change of each case."""
    done = subprocess.run([hone, "compare", base, new, "--json"], stdout=subprocess.PIPE)
    if done.returncode not in (0, 1):
        sys.exit(f"hone compare ended with status {done.returncode}")
    changes = {}
    for change in json.loads(done.stdout)["changes"]:
        _, tuned, which = change["problem"].partition("which=")
        changes[CASES[int(which)].name if tuned else change["kernel"]] = change
    return done.returncode == 1, changes


def judge_command(hone: Path, folder: Path, command: str) -> bool:
    unchanged = sorted((folder / "unchanged").glob(f"{command}-*.db"))
    planted = sorted((folder / "planted").glob(f"{command}-*.db"))
    draw = random.Random(0).sample
    alike = draw([(a, b) for a in unchanged for b in unchanged if a != b], COMPARISONS)
    unlike = draw([(a, b) for a in unchanged for b in planted], COMPARISONS)
    alarms = 0
    regressions: defaultdict[tuple[str, bool], int] = defaultdict(int)
    within_reach: defaultdict[str, int] = defaultdict(int)
    times: defaultdict[tuple[str, bool], dict[Path, float]] = defaultdict(dict)
    for base, new in alike + unlike:
        is_planted = new in planted
        alarmed, changes = compare(hone, base, new)
        alarms += alarmed and not is_planted
        for name, change in changes.items():
            regressions[name, is_planted] += change["verdict"] == "regressed"
            if not is_planted:
                within_reach[name] += MORE * (1 + change["change"]) - 1 > change["noise"]
            times[name, False][base] = change["base"]["value"]
            times[name, is_planted][new] = change["new"]["value"]

    print(f"hone {command}: {len(unchanged)} unchanged runs and {len(planted)} planted ones")
    print(f"{'us':>23}  deviation     true slowdown  false alarms  caught  at 3.00%")
    for name, *_ in CASES:
        before, after = (list(times[name, state].values()) for state in (False, True))
        mean = statistics.mean(before)
        error = 2 * sum(statistics.variance(each) / len(each) for each in (before, after)) ** 0.5
        print(
            f"{name:14}{1e3 * mean:9.1f}{statistics.stdev(before) / mean:11.2%}"
            f"{statistics.mean(after) / mean - 1:10.2%} ± {error / mean:.2%}"
            f"{regressions[name, False]:14}{regressions[name, True]:8}{within_reach[name]:10}"
        )
    print(f"{alarms} of {COMPARISONS} comparisons of all the unchanged kernels raised an alarm\n")
    return alarms <= 2 and all(regressions[case.name, True] >= 95 for case in CASES)


def judge(hone: Path, settings: argparse.Namespace) -> bool:
    verdicts = [judge_command(hone, settings.folder, command) for command in ("tune", "suite")]
    return all(verdicts)


def main() -> int:
    parser = parser_with_hone(__doc__)
    parser.add_argument("step", choices=["record", "judge"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=30, help="unchanged ones; half as many planted")
    parser.add_argument("--scale", type=float, default=1, help="of the work; 1 suits an H100")
    settings = parser.parse_args()
    step = record if settings.step == "record" else judge
    return 0 if step(settings.hone, settings) else 1


if __name__ == "__main__":
    sys.exit(main())
