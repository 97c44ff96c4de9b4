#!/usr/bin/env python3
"""Measures the wall time from a cold start to a configuration with 95% of the optimum's speed.

Each project needs a database, FOLDER/NAME.hone.db, whose last run measured its whole space; that
says which configurations are near enough. Hone searches live. Kernel Tuner's strategies are
replayed on the database, and its best one is charged for its median number of tries at the cost
that Kernel Tuner shows, in this same run, on a shuffled list of the project's configurations.
"""

import argparse
import contextlib
import json
import math
import os
import random
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from common import Json, parser_with_hone, results_of
from kernel_tuner_side import import_kernel_tuner
from tuning_speed import COLD, Contest

STRATEGIES = ["adaptive_tabu_greywolf", "hybrid_vndx", "simulated_annealing", "genetic_algorithm"]
MOST_TRIES = 200
REPLAY_SEEDS = 21
NEAR = 0.95


def replayed_tries(rows: list[Json], threshold: float, strategy: str, seed: int) -> int:
    """Distinct configurations until one is near enough."""
    warnings.simplefilter("ignore")
    names = list(rows[0]["parameters"])
    space = {name: sorted({row["parameters"][name] for row in rows}) for name in names}
    times = {tuple(row["parameters"].values()): row["time_ms"] for row in rows}
    cache: Json = {"device_name": "recorded", "kernel_name": "k", "problem_size": 1}
    cache |= {"tune_params_keys": names, "tune_params": space, "objective": "time", "cache": {}}
    for values, time_ms in times.items():
        outcome = {"time": time_ms} if time_ms else {"__error__": "RuntimeFailedConfig"}
        cache["cache"][",".join(map(str, values))] = dict(zip(names, values, strict=True)) | outcome
    kernel_tuner = import_kernel_tuner()
    # The recorded rows stand for the constraints.
    recorded = kernel_tuner.searchspace.Searchspace(None, None, None, from_cache=cache)
    kernel_tuner.interface.Searchspace = lambda *_arguments, **_keywords: recorded
    random.seed(seed)
    np.random.seed(seed)
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(cache, file)
        file.flush()
        tried, _ = kernel_tuner.tune_kernel(
            *("k", "__global__ void k() {}", 1, [], space),
            lang="CUDA",
            quiet=True,
            cache=file.name,
            simulation_mode=True,
            strategy=strategy,
            seed=seed,
            strategy_options={"max_fevals": MOST_TRIES},
        )
    distinct = dict.fromkeys(tuple(row[name] for name in names) for row in tried if row)
    hits = (n for n, key in enumerate(distinct, 1) if (times.get(key) or math.inf) <= threshold)
    return next(hits, MOST_TRIES + 1)


def best_strategy(rows: list[Json], threshold: float) -> tuple[float, str]:
    with ProcessPoolExecutor() as pool:
        replays = {name: partial(replayed_tries, rows, threshold, name) for name in STRATEGIES}
        tries = {name: pool.map(run, range(REPLAY_SEEDS)) for name, run in replays.items()}
        return min((statistics.median(counts), name) for name, counts in tries.items())


def tried_so_far(database: Path) -> list[Json]:
    """The parameters of each committed result, read while Hone writes."""
    try:
        with contextlib.closing(sqlite3.connect(f"file:{database}?mode=ro", uri=True)) as file:
            rows = file.execute("SELECT configuration FROM results ORDER BY id").fetchall()
            columns = file.execute("SELECT name, choices FROM parameters ORDER BY position")
            choices = [(name, json.loads(values)) for name, values in columns]
    except sqlite3.OperationalError:  # it has not been made yet
        return []
    return [
        {name: values[at] for (name, values), at in zip(choices, json.loads(row), strict=True)}
        for [row] in rows
    ]


def live_search(hone: Path, project: Path, near: list[Json], seed: int) -> tuple[float, float]:
    """Seconds and tries from Hone's start until a near configuration is in its database."""
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "results.db"
        command = [hone, "tune", project, "--strategy", "auto", "--seed", seed, "--db", database]
        start = time.monotonic()
        with subprocess.Popen(
            [str(word) for word in command],
            env={**os.environ, **COLD, "XDG_CACHE_HOME": folder},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ) as process:
            while process.poll() is None:
                time.sleep(0.01)
                for tries, parameters in enumerate(tried_so_far(database), 1):
                    if parameters in near:
                        seconds = time.monotonic() - start
                        process.terminate()
                        return seconds, tries
    return math.inf, math.inf


def compare(project: Path, settings: argparse.Namespace) -> None:
    rows = results_of(settings.hone, (settings.measured / project.name).with_suffix(".db"))
    threshold = min(row["time_ms"] or math.inf for row in rows) / NEAR
    near = [row["parameters"] for row in rows if (row["time_ms"] or math.inf) <= threshold]
    runs = [live_search(settings.hone, project, near, seed) for seed in range(settings.seeds)]
    seconds, tries = (statistics.median(column) for column in zip(*runs, strict=True))
    print(f"{project.name}: {len(near)} of {len(rows)} configurations are near the optimum")
    each = ", ".join(f"{run[0]:.2f}" for run in runs)
    print(f"  Hone: {seconds:.2f} s, {tries} tries (each seed: {each} s)", flush=True)
    if settings.only_hone:
        return
    peer_tries, strategy = best_strategy(rows, threshold)
    with tempfile.TemporaryDirectory() as folder:
        rate = Contest(project, settings, Path(folder)).run_kernel_tuner(check=True).rate
    peer = peer_tries / rate
    print(f"  Kernel Tuner, {strategy}: {peer:.1f} s, {peer_tries} tries at {rate:.2f} a second")
    print(f"  ratio {peer / seconds:.1f}", flush=True)


def main() -> int:
    parser = parser_with_hone(__doc__)
    parser.add_argument("measured", type=Path, metavar="FOLDER")
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--seeds", type=int, default=7, help="of Hone's live search")
    parser.add_argument("--seconds", type=float, default=20, help="to record Kernel Tuner's cost")
    parser.add_argument("--only-hone", action="store_true")
    parser.set_defaults(seed=1, count=1000, device=None)
    settings = parser.parse_args()
    settings.measured = settings.measured.resolve()
    for project in settings.projects:
        compare(project.resolve(), settings)
    return 0


if __name__ == "__main__":
    sys.exit(main())
