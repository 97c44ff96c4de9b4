#!/usr/bin/env python3
"""Holds `hone profile` on a CUDA device against Nsight Compute, and against planted faults.

Each kernel of tests/cases/planted has one fault. Hone must name it and its line, and no other
fault, and must count the bytes and instructions that ncu counts for the same launch. Each given
project is then tuned with and without counters, which must not change its times, and its winner
is profiled.
"""

import csv
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from common import ROOT, ask, output_of, parser_with_hone, results_of, times_of

PLANTED = ROOT / "tests/cases/planted"
PROJECT = PLANTED / "planted.hone.toml"
KERNELS = {
    "strided": "uncoalesced",
    "banks": "bank_conflicts",
    "spills": "spills",
    "chain": "dependent_chain",
}
FAULTS = {*KERNELS.values(), "divergence", "local_memory"}
COUNTERS = ["dram__bytes_read.sum", "dram__bytes_write.sum", "smsp__inst_executed.sum"]


def counted_by_ncu(hone: Path, name: str) -> dict[str, float]:
    """For the first launch of a plain `hone run`, which reads no counters itself."""
    options = ["--clock-control", "none", "--csv", "--print-units", "base", "--launch-count", 1]
    options += ["--kernel-name", name, "--metrics", ",".join(COUNTERS)]
    table = output_of("ncu", *options, hone, "run", PROJECT, "--kernel", name)
    return {
        row["Metric Name"]: float(row["Metric Value"].replace(",", ""))
        for row in csv.DictReader(line for line in table.splitlines() if line.startswith('"'))
    }


def show(profile: Any) -> None:
    for finding in profile["findings"]:
        print(f"  {finding['topic']} {finding['place'] or ''}: {finding['evidence']}")
    for note in profile["notes"]:
        print(f"  note: {note}")


def names_the_fault(name: str, profile: Any) -> bool:
    lines = (PLANTED / f"{name}.cu").read_text().splitlines()
    marked = next(at for at, line in enumerate(lines, 1) if line.endswith("// the fault"))
    found = {f["topic"]: f["place"] for f in profile["findings"] if f["topic"] in FAULTS}
    good = found == {KERNELS[name]: {"file": f"{name}.cu", "line": marked}}
    print(f"{name}, with its fault in line {marked}: {'right' if good else 'WRONG'}")
    show(profile)
    return good


def agrees(counter: str, own: float, theirs: float) -> bool:
    gap = own / theirs - 1
    good = abs(gap) <= 0.02
    print(f"  {counter:26} {own:15,.0f}  ncu {theirs:15,.0f} {gap:+8.2%}  {'' if good else 'OFF'}")
    return good


def leaves_times_alone(hone: Path, project: Path, database: Path, budget: int) -> bool:
    search = ["--strategy", "random", "--budget", budget, "--db", database, "--fresh", "--json"]
    # The first run fills the binary cache.
    _, plain, counted = (
        ask(hone, "tune", project, *search, *extra)["run"] for extra in ([], [], ["--counters"])
    )
    times = [times_of(results_of(hone, database, "--run", run["id"])) for run in (plain, counted)]
    shift: float = statistics.median(times[1][key] / times[0][key] - 1 for key in times[0])
    print(
        f"{project.name}: {budget} configurations in {plain['seconds']:.2f} s, and with counters "
        f"in {counted['seconds']:.2f} s, which shift the times by {shift:+.2%}"
    )
    show(ask(hone, "profile", project, "--db", database, "--json"))
    return abs(shift) <= 0.005


def main() -> int:
    parser = parser_with_hone(__doc__)
    parser.add_argument("projects", nargs="*", type=Path)
    parser.add_argument("--db", type=Path, help="keep the runs and profiles here")
    parser.add_argument("--budget", type=int, default=100, help="configurations of each project")
    settings = parser.parse_args()
    hone = settings.hone
    verdicts = []
    with tempfile.TemporaryDirectory() as folder:
        database = settings.db or Path(folder) / "profiles.hone.db"
        for name in KERNELS:
            theirs = counted_by_ncu(hone, name)
            profile = ask(hone, "profile", PROJECT, "--kernel", name, "--db", database, "--json")
            verdicts.append(names_the_fault(name, profile))
            verdicts += [agrees(c, profile["counters"][c], theirs[c]) for c in COUNTERS]
        for project in settings.projects:
            verdicts.append(leaves_times_alone(hone, project, database, settings.budget))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
