#!/usr/bin/env python3
"""Measures how soon a strategy nears the optimum of fully measured spaces, with `hone replay`.

"To 95%" is the median number of configurations tried until one has 95% of the optimum's speed
(501 where 500 were not enough), and over spaces the geometric mean. "Shortfall" is the mean
distance from the optimum's speed after 50, 100 and 200 configurations.

The spaces are Kernel Tuner caches or Hone databases; by default $HONE_SHARED_DATA/measured-spaces.
The parts `shuffled` and `priors` need caches, named KERNEL_DEVICE.
"""

import argparse
import gzip
import json
import math
import random
import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from statistics import geometric_mean, mean, median

from common import DATA, Json, ask, parser_with_hone

# For each seed, the speeds in the order tried, as shares of the optimum's.
Speeds = list[list[float]]

BUDGET = 500
CHECKPOINTS = (50, 100, 200)


@cache
def load_cache(file: Path) -> Json:
    """Only each row's values and time."""
    content = file.read_bytes()
    whole = json.loads(gzip.decompress(content) if file.suffix == ".gz" else content)
    names = whole["tune_params_keys"]
    rows = [([row[name] for name in names], row.get("time")) for row in whole["cache"].values()]
    return {"names": names, "rows": rows}


def shuffled(space: Json) -> Json:
    """Rows, parameters and so values in another order, and with other names, block sizes aside."""
    generator = random.Random(1)
    names = space["names"]
    order = generator.sample(range(len(names)), len(names))
    rows = [([values[at] for at in order], time) for values, time in space["rows"]]
    generator.shuffle(rows)
    renamed = [names[at] if names[at].startswith("block_size_") else f"p{at}" for at in order]
    return {"names": renamed, "rows": rows}


def inverted(space: Json) -> Json:
    """The slowest configuration claims to be the fastest."""
    rows = [
        (values, 1 / time if isinstance(time, float) and time < 1e19 else time)
        for values, time in space["rows"]
    ]
    return space | {"rows": rows}


def scrambled(space: Json) -> Json:
    """Each configuration has the time of another, at random."""
    values, times = zip(*space["rows"], strict=True)
    return space | {
        "rows": list(zip(values, random.Random(1).sample(times, len(times)), strict=True))
    }


def mirrored(space: Json) -> Json:
    """As smooth as the truth, but with each parameter's values in reverse."""
    columns = [
        sorted(set(column)) for column in zip(*(row[0] for row in space["rows"]), strict=True)
    ]
    mirrors = [dict(zip(column, reversed(column), strict=True)) for column in columns]
    rows = [
        ([mirror[value] for mirror, value in zip(mirrors, values, strict=True)], time)
        for values, time in space["rows"]
    ]
    return space | {"rows": rows}


class Benchmark:
    def __init__(self, settings: argparse.Namespace, folder: Path) -> None:
        self.settings = settings
        self.folder = folder
        self.spaces: list[Path] = settings.spaces
        self.alone = {space: self.tries(space) for space in self.spaces}

    def replay(self, space: Path, *options: object) -> Speeds:
        command = [self.settings.hone, "replay", space, "--json", "--seeds", self.settings.seeds]
        command += ["--strategy", self.settings.strategy, *options]
        report = ask(*command)
        return [
            [report["optimum_ms"] / (time or math.inf) for time in run["times_ms"]]
            for run in report["runs"]
        ]

    def tries(self, space: Path, priors: Iterable[Path] = (), in_flight: int = 4) -> float:
        options = [f"--prior={prior}" for prior in priors]
        runs = self.replay(
            space, "--budget", BUDGET, "--until", 95, "--in-flight", in_flight, *options
        )
        return median(len(run) if run[-1] >= 0.95 else BUDGET + 1 for run in runs)

    def altered(self, file: Path, change: Callable[[Json], Json]) -> Path:
        space = change(load_cache(file))
        names = space["names"]
        rows = {
            ",".join(map(str, values)): dict(zip(names, values, strict=True), time=time)
            for values, time in space["rows"]
        }
        values = {name: list(dict.fromkeys(row[name] for row in rows.values())) for name in names}
        path = self.folder / "altered.json"
        path.write_text(
            json.dumps({"tune_params_keys": names, "tune_params": values, "cache": rows})
        )
        return path

    def print_tries(self, title: str, tries: dict[Path, float]) -> None:
        cells = [f"{tries[space]:.0f}" if space in tries else "-" for space in self.spaces]
        ratio = geometric_mean(tries[space] / self.alone[space] for space in tries)
        print_row(title, cells, f"{geometric_mean(tries.values()):.1f} ({ratio:.2f}x)")

    def shortfall(self) -> None:
        gaps = []
        for space in self.spaces:
            runs = self.replay(
                space, "--budget", max(CHECKPOINTS), "--until", 100, "--in-flight", 4
            )
            gaps.append(mean(1 - max(run[:count]) for run in runs for count in CHECKPOINTS))
        print_row("shortfall", [f"{gap:.1%}" for gap in gaps], f"{mean(gaps):.1%}")

    def wide(self) -> None:
        self.print_tries(
            "16 in flight", {space: self.tries(space, in_flight=16) for space in self.spaces}
        )

    def shuffled(self) -> None:
        self.print_tries(
            "shuffled and renamed",
            {space: self.tries(self.altered(space, shuffled)) for space in self.spaces},
        )

    def priors(self) -> None:
        single, together = {}, {}
        for space in self.spaces:
            kernel = space.name.split("_")[0]
            others = [
                other
                for other in self.spaces
                if other != space and other.name.startswith(f"{kernel}_")
            ]
            if others:
                single[space] = [self.tries(space, [other]) for other in others]
                together[space] = self.tries(space, others)
        if single:
            self.print_tries(
                "after one other GPU",
                {space: geometric_mean(tries) for space, tries in single.items()},
            )
            ratios = [tries / self.alone[space] for space in single for tries in single[space]]
            print(f"  over all {len(ratios)} pairs of GPUs: {geometric_mean(ratios):.2f}x")
            self.print_tries("after all other GPUs", together)
        for change in (inverted, scrambled, mirrored):
            self.print_tries(
                f"after {change.__name__} results",
                {space: self.tries(space, [self.altered(space, change)]) for space in self.spaces},
            )

    def stopping(self) -> None:
        runs = [self.replay(space, "--no-budget", "--in-flight", 4) for space in self.spaces]
        self.print_tries(
            "stops by itself after",
            {space: median(map(len, one)) for space, one in zip(self.spaces, runs, strict=True)},
        )
        gaps = [mean(1 - max(run) for run in one) for one in runs]
        print_row("  short of the optimum by", [f"{gap:.1%}" for gap in gaps], f"{mean(gaps):.1%}")

    def peer(self, file: Path) -> None:
        rows = [json.loads(line) for line in file.read_text().splitlines()]
        for strategy in sorted({row["strategy"] for row in rows}):
            tries = {
                row["space"]: row["evals_to_95"] for row in rows if row["strategy"] == strategy
            }
            known = {space: tries[space.name] for space in self.spaces if space.name in tries}
            if known:
                self.print_tries(f"KT {strategy}", known)


def print_row(title: str, cells: Iterable[str], overall: str) -> None:
    print(f"{title:<26}", *(f"{cell:>6}" for cell in cells), f"  {overall}", flush=True)


def main() -> None:
    parts = ["shortfall", "wide", "shuffled", "priors", "stopping"]
    parser = parser_with_hone(__doc__)
    parser.add_argument(
        "spaces", nargs="*", type=Path, default=sorted((DATA / "measured-spaces").glob("*.json*"))
    )
    parser.add_argument("--strategy", default="auto")
    parser.add_argument("--seeds", type=int, default=21)
    parser.add_argument("--parts", nargs="*", choices=parts, default=parts)
    parser.add_argument(
        "--peer",
        type=Path,
        metavar="FILE",
        help="Kernel Tuner's figures, as JSON lines with space, strategy and evals_to_95",
    )
    settings = parser.parse_args()
    if not settings.spaces:
        sys.exit(f"there are no spaces in {DATA / 'measured-spaces'}")

    for number, space in enumerate(settings.spaces, 1):
        print(f"{number}: {space.name}")
    print_row("", map(str, range(1, len(settings.spaces) + 1)), "all")
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(settings, Path(folder))
        benchmark.print_tries("to 95%, 4 in flight", benchmark.alone)
        for part in settings.parts:
            getattr(benchmark, part)()
        if settings.peer:
            benchmark.peer(settings.peer)


if __name__ == "__main__":
    main()
