#!/usr/bin/env python3
"""Checks Hone's energy on a CUDA device, and races Kernel Tuner to a front of time and energy.

Each example's default configuration is measured five times, and then looped for ten seconds as a
stand-alone program between two readings of NVML's energy counter. Both tuners then try all of
gemm-energy.hone.toml from cold caches. Needs nvcc, numpy, kernel_tuner, cuda-python, nvidia-ml-py.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import numpy as np
import pynvml
from common import EXAMPLES, ask, parser_with_hone
from kernel_tuner_side import import_kernel_tuner
from tuning_speed import execute

FRONT = EXAMPLES / "gemm/gemm-energy.hone.toml"
LOOP = """
    std::puts("start"), std::fflush(stdout);
    long launches = 0;
    for (const auto start = std::chrono::steady_clock::now();
         std::chrono::steady_clock::now() - start < std::chrono::seconds(10); device.finish())
        for (int burst = 0; burst < 200; ++burst, ++launches) %s
    std::printf("%%ld\\n", launches), std::fflush(stdout);
"""


def looped_millijoules(hone: Path, project: Path) -> float:
    device = pynvml.nvmlDeviceGetHandleByIndex(0)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([hone, "standalone", project, "-o", folder], check=True, capture_output=True)
        main = Path(folder) / "main.cpp"
        looped = re.sub(r"device\.launch\([^;]*;", lambda call: LOOP % call[0], main.read_text())
        main.write_text("#include <chrono>\n" + looped)
        subprocess.run(["make", "-s"], cwd=folder, check=True)
        with subprocess.Popen(["./program"], cwd=folder, stdout=subprocess.PIPE) as program:
            assert program.stdout
            program.stdout.readline()
            before = pynvml.nvmlDeviceGetTotalEnergyConsumption(device)
            launches = int(program.stdout.readline())
            return float(pynvml.nvmlDeviceGetTotalEnergyConsumption(device) - before) / launches


def check_energy(hone: Path, name: str) -> bool:
    project = EXAMPLES / name / f"{name}.hone.toml"
    runs = [ask(hone, "run", project, "--energy", "--json") for _ in range(5)]
    energies = [run["energy_mj"] for run in runs]
    mean = statistics.mean(energies)
    spread = (max(energies) - min(energies)) / mean
    gap = mean / looped_millijoules(hone, project) - 1
    error = statistics.mean(run["energy_error_mj"] for run in runs) / mean
    print(f"{name}: {mean:.2f} mJ ± {error:.1%}, range {spread:.1%}, {gap:+.1%} from the loop")
    print("   ", *(f"{energy:.2f}" for energy in energies))
    return bool(spread <= 0.03 and abs(gap) <= 0.05)


def tune_with_kernel_tuner() -> None:
    def refuse(*_arguments: object) -> None:
        raise RuntimeError("this benchmark never changes the device's settings")

    for name in dir(pynvml):
        if name.startswith(("nvmlDeviceSet", "nvmlDeviceReset")):
            setattr(pynvml, name, refuse)
    kernel_tuner = import_kernel_tuner()
    from kernel_tuner.observers.nvml import NVMLObserver

    project = tomllib.loads(FRONT.read_text())
    kernel, n = project["kernel"]["gemm"], project["constants"]["n"]
    a, b = np.random.default_rng(1).uniform(-1, 1, (2, n, n)).astype(np.float32)
    results, _ = kernel_tuner.tune_kernel(
        "gemm",
        str(FRONT.with_name("gemm.cu")),
        (n, n),
        [np.zeros_like(a), a, b, np.int32(n), np.int32(n)],
        kernel["parameters"],
        grid_div_x=["block_size_x", "tile_n"],
        grid_div_y=["block_size_y", "tile_m"],
        restrictions=kernel["constraints"],
        observers=[NVMLObserver(["nvml_energy"])],
        lang="nvcuda",
        quiet=True,
    )
    print(json.dumps(results, default=str))


def race(hone: Path) -> bool:
    ours = execute([hone, "tune", FRONT, "--strategy", "exhaustive", "--db", "e.db", "--json"], 300)
    theirs = execute([sys.executable, Path(__file__).resolve(), "--peer"], 300)
    summary, rows = json.loads(ours.output), json.loads(theirs.output.splitlines()[-1])
    front = [result["parameters"].items() for result in summary["front"]]
    ratio = theirs.seconds / ours.seconds
    print(f"Hone: {summary['counts']} in {ours.seconds:.1f} s, with a front of {len(front)}")
    print(f"Kernel Tuner: {len(rows)} in {theirs.seconds:.1f} s, {ratio:.2f} times as long")
    # By Kernel Tuner's own figures: how far each of its rows is ahead of all of Hone's front.
    on_front = [row for row in rows if any(member <= row.items() for member in front)]
    lead = max(
        min(max(own[key] / row[key] for key in ("time", "nvml_energy")) for own in on_front)
        for row in rows
    )
    print(f"No configuration beats Hone's front by more than {lead - 1:.1%}")
    return bool(ratio >= 3 and lead <= 1.05)


def main() -> int:
    parser = parser_with_hone(__doc__)
    parser.add_argument("--peer", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.peer:
        tune_with_kernel_tuner()
        return 0
    pynvml.nvmlInit()
    hone = arguments.hone
    passed = [check_energy(hone, name) for name in ("gemm", "stencil", "reduction")]
    return 0 if all([*passed, race(hone)]) else 1


if __name__ == "__main__":
    sys.exit(main())
