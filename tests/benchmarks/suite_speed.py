#!/usr/bin/env python3
"""Runs the built-in suite beside RAJAPerf v0.11.0 on a CUDA device, and compares their checksums.

RAJAPerf's time is the faster of Base_CUDA and RAJA_CUDA. Both sides put a host clock around all
reps. It fails if a kernel is wrong, a checksum is off, or a kernel is over 3% slower.
"""

import argparse
import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import PROGRAMS, Json

HONE = PROGRAMS / "hone"
# Speeding these up would change what they measure.
OUTSIDE_MEAN = {"Polybench_FLOYD_WARSHALL", "Basic_PI_ATOMIC", "Apps_HALOEXCHANGE"}
# Their work grows faster than their size.
NOT_LARGE = ["MAT_MAT_SHARED", "2MM", "3MM", "ADI", "FDTD_2D", "FLOYD_WARSHALL", "GEMM"]
# FIR's sum cancels; resources/suite/stencils gives the reason for this bound.
CHECKSUM_BOUNDS = {"Apps_FIR": 1e-5}


def run_hone(folder: Path, *words: str) -> list[Json]:
    done = subprocess.run(
        [HONE, "suite", "--device", "cuda:0", "--json", "--db", folder / "suite.hone.db", *words],
        env=os.environ | {"XDG_CACHE_HOME": str(folder), "CUDA_CACHE_DISABLE": "1"},
        stdout=subprocess.PIPE,
        check=False,
    )
    rows: list[Json] = json.loads(done.stdout)
    return rows


def padded_rows(file: Path) -> list[list[str]]:
    return [[cell.strip() for cell in line.split(",")] for line in file.read_text().splitlines()]


def run_rajaperf(program: Path, folder: Path, *words: str) -> dict[str, float]:
    """Microseconds a rep."""
    command = [str(program), "--variants", "Base_CUDA", "RAJA_CUDA", "--outdir", str(folder)]
    subprocess.run([*command, *words], stdout=subprocess.DEVNULL, check=True)
    reps = {row[0]: row[2] for row in padded_rows(folder / "RAJAPerf-kernels.csv") if len(row) > 2}
    return {
        name: 1e6 * min(float(cell) for cell in cells if cell != "Not run") / float(reps[name])
        for name, *cells in padded_rows(folder / "RAJAPerf-timing.csv")[2:]
    }


def compare(title: str, rows: list[Json], theirs: dict[str, float]) -> list[str]:
    """Prints the tuned variant's speed-ups, and returns the faults."""
    faults = [f"{r['kernel']} {r['variant']}: {r['message']}" for r in rows if r["status"] != "ok"]
    ratios = {}
    print(f"\n{title}: Hone us, RAJAPerf us, ratio, share of the ceiling")
    for row in rows:
        if row["variant"] != "tuned" or row["status"] != "ok":
            continue
        name, ours, share = row["kernel"], row["us_per_rep"], row["ceiling_share"]
        ratios[name] = theirs[name] / ours
        print(f"{name:26}{ours:9.2f}{theirs[name]:9.2f}{ratios[name]:7.2f}{share:5.0%}")
        if ours > 1.03 * theirs[name]:
            faults.append(f"{title}: {name} is {ours / theirs[name] - 1:.1%} slower")
    counted = [ratio for name, ratio in ratios.items() if name not in OUTSIDE_MEAN]
    print(f"{title}: geometric mean {statistics.geometric_mean(counted):.2f} of {len(counted)}")
    return faults


def compare_checksums(rows: list[Json], recorded: Path) -> list[str]:
    with recorded.open() as file:
        wanted = {r["kernel"]: float(r["checksum_after_1_rep"]) for r in csv.DictReader(file)}
    gaps: dict[str, float] = {}
    for row in rows:
        gap = abs((row["checksum"] or 0) / wanted[row["kernel"]] - 1)
        gaps[row["kernel"]] = max(gap, gaps.get(row["kernel"], 0))
    worst = sorted(gaps.items(), key=lambda item: -item[1])[:3]
    print(f"\nChecksums of {len(gaps)} kernels; the largest gaps: {worst}")
    return [
        f"the checksum of {name} is off by {gaps.get(name)}"
        for name in wanted
        if gaps.get(name, 1) > CHECKSUM_BOUNDS.get(name, 1e-9)
    ]


def measure_default(rajaperf: Path, recorded: Path, folder: Path) -> list[str]:
    start = time.monotonic()
    rows = run_hone(folder)
    print(f"The whole suite, {len(rows)} variants, cold: {time.monotonic() - start:.1f} s")
    theirs = run_rajaperf(rajaperf, folder, "--npasses", "3")
    faults = compare("Default size", rows, theirs)
    plain = run_hone(folder, "--variants", "tuned", "--no-graphs", "--no-check")
    faults += compare("Default size, no graphs", plain, theirs)
    once = run_hone(folder, "--reps", "1", "--passes", "1", "--no-check")
    return faults + compare_checksums(once, recorded)


def measure_large(rajaperf: Path, folder: Path) -> list[str]:
    words = ["--variants", "tuned", "--size-factor", "32", "--rep-factor", "0.1", "--passes", "3"]
    words += ["--exclude-kernels", *NOT_LARGE]
    rows = run_hone(folder, *words)
    names = [row["kernel"] for row in rows]
    theirs = run_rajaperf(rajaperf, folder, "--sizefact", "32", "--repfact", "0.1", "-k", *names)
    faults = compare("Large size", rows, theirs)
    plain = run_hone(folder, *words, "--no-graphs", "--no-check")
    return faults + compare("Large size, no graphs", plain, theirs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rajaperf", type=Path, help="its program, built for CUDA")
    parser.add_argument("checksums", type=Path, help="a CSV of kernel and checksum_after_1_rep")
    parser.add_argument("--size", choices=["default", "large"], default="default")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        if arguments.size == "large":
            faults = measure_large(arguments.rajaperf, Path(name))
        else:
            faults = measure_default(arguments.rajaperf, arguments.checksums, Path(name))
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
