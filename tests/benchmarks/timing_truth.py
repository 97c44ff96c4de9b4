#!/usr/bin/env python3
"""Holds Hone's times on a CUDA device against CUPTI's, and two runs of a space against each other.

Each kernel runs twice under `hone run`: plainly, for the time that Hone reports, and traced, for
CUPTI's durations of the same cold launches. Each given project is then tuned twice with a cold
binary cache, so that the compile pool is busy meanwhile.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from common import ask, parser_with_hone, results_of, times_of

KERNEL = """
extern "C" __global__ void probe(float* y, const float* x, int n, int steps) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        float value = x[i];
        for (int step = 0; step < steps; ++step) value = value * 0.999f + 0.5f;
        y[i] = value;
    }
}
"""
PROJECT = """format = 1
constants = { n = 1, steps = 0 }
[kernel.probe]
source = "probe.cu"
# Tracing adds to the time of each block, which would show with tens of thousands of them.
problem_size = ["min(n, 2**19)"]
arguments = [
  { name = "y", type = "float32", size = "n" },
  { name = "x", type = "float32", size = "n", fill = "random" },
  { name = "n", type = "int32", value = "n" },
  { name = "steps", type = "int32", value = "steps" },
]
"""
# Elements and steps: bound by latency, by memory and by arithmetic, from 2 us to 10 ms.
CASES = [(256, 200), (2**20, 0), (256, 4000), (2**23, 0), (2**26, 0), (2**22, 8000), (2**22, 80000)]
LEADERS = 20


def agrees_with_cupti(hone: Path, folder: Path, elements: int, steps: int) -> bool:
    words = ["run", folder / "probe.hone.toml", "--json"]
    words += ["--constant", f"n={elements}", "--constant", f"steps={steps}"]
    reported: float = 1e3 * ask(hone, *words)["time_ms"]
    log = folder / f"{elements}-{steps}.txt"
    tracer = hone.parent / "libcupti_durations.so"
    ask(hone, *words, CUDA_INJECTION64_PATH=str(tracer), HONE_DURATIONS=str(log))
    rows = [line.split() for line in log.read_text().splitlines()]
    durations = [int(time) / 1e3 for name, time in rows if name == "probe"]
    traced = statistics.median(durations[1:])  # the first launch is the warm-up
    good = abs(reported - traced) <= max(1, 0.02 * traced)
    print(f"{reported:12.2f} {traced:12.2f} {reported - traced:+10.2f}  {'' if good else 'OFF'}")
    return good


def repeats(hone: Path, project: Path, budget: int) -> bool:
    runs = []
    for _ in range(2):
        with tempfile.TemporaryDirectory() as folder:
            database = Path(folder) / "results.db"
            search = ["--strategy", "random", "--budget", budget, "--db", database]
            ask(hone, "tune", project, *search, "--json", XDG_CACHE_HOME=folder)
            runs.append(times_of(results_of(hone, database)))
    leaders = sorted(runs[0], key=runs[0].__getitem__)[:LEADERS]
    gaps = [abs(runs[1][key] / runs[0][key] - 1) for key in leaders]
    median: float = statistics.median(gaps)
    print(f"{project.name}: its {len(gaps)} leaders differ by {median:.2%} (most: {max(gaps):.2%})")
    return median <= 0.005


def main() -> int:
    parser = parser_with_hone(__doc__)
    parser.add_argument("projects", nargs="*", type=Path)
    parser.add_argument("--budget", type=int, default=300, help="configurations of each project")
    settings = parser.parse_args()
    hone = settings.hone
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "probe.cu").write_text(KERNEL)
        (folder / "probe.hone.toml").write_text(PROJECT)
        print(f"{'Hone, us':>12} {'CUPTI, us':>12} {'gap, us':>10}")
        verdicts = [agrees_with_cupti(hone, folder, *case) for case in CASES]
    verdicts += [repeats(hone, project, settings.budget) for project in settings.projects]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
