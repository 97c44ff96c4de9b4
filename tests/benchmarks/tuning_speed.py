#!/usr/bin/env python3
"""Measures the configurations a second of Hone and of Kernel Tuner on the given projects.

Both get the same shuffled list and the same time, with cold caches. A rate is the number of
configurations that were timed (and found right, with checking on), divided by the seconds from
process start to exit. Kernel Tuner's inputs and answers are computed beforehand; Hone makes its
own within its time. Needs numpy, kernel_tuner, and cuda-python or pyopencl.
"""

import argparse
import contextlib
import csv
import json
import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from common import HERE, Json, parser_with_hone

COLD = {"CUDA_CACHE_DISABLE": "1", "POCL_KERNEL_CACHE": "0", "PYOPENCL_NO_CACHE": "1"}
# For preparing a project, and for a tuner to finish once its time is up.
GRACE_SECONDS = 90
# Of the largest expected value. Generous, so that rounding never counts against Kernel Tuner.
TOLERANCE = 1e-3
COLUMNS = "{:<28} {:<5} {:>26} {:>26} {:>7}"


@dataclass
class Outcome:
    """One tuner's run. `error` says why it has no rate."""

    seconds: float = 0
    report: Json = field(default_factory=dict)
    error: str = ""

    @property
    def measured(self) -> int:
        return int(self.report.get("counts", {}).get("ok", 0))

    @property
    def rate(self) -> float:
        return self.measured / self.seconds if self.measured else 0

    def cell(self) -> str:
        if self.error:
            return "failed"
        return f"{self.measured} in {self.seconds:.1f} s = {self.rate:.2f}/s"

    def remark(self) -> str:
        others = {name: n for name, n in self.report.get("counts", {}).items() if n}
        others.pop("ok", None)
        return self.error or (f"{others} {self.report.get('first_error', '')}" if others else "")


@dataclass
class Row:
    project: str
    check: bool
    hone: Outcome
    kernel_tuner: Outcome | None = None

    @property
    def ratio(self) -> float | None:
        if self.kernel_tuner is None or not self.kernel_tuner.rate or not self.hone.rate:
            return None
        return self.hone.rate / self.kernel_tuner.rate


@dataclass
class Finished:
    seconds: float
    output: str


def execute(command: list[Any], limit: float, accepted: tuple[int, ...] = (0,)) -> Finished:
    """Runs a command in an empty folder, with cold caches, and leaves no process behind."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile("w+", errors="replace") as output,
        tempfile.TemporaryFile("w+", errors="replace") as messages,
    ):
        start = time.monotonic()
        process = subprocess.Popen(
            [str(word) for word in command],
            cwd=folder,
            env={**os.environ, **COLD, "XDG_CACHE_HOME": folder},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=messages,
            start_new_session=True,
        )
        try:
            status = process.wait(limit)
            seconds = time.monotonic() - start
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        output.seek(0)
        messages.seek(0)
        printed = output.read()
        if status != 0 and not (status in accepted and printed):
            raise RuntimeError(f"exit status {status}: {(printed + messages.read())[-1500:]}")
        return Finished(seconds, printed)


def attempt(run: Callable[..., Outcome], *arguments: object) -> Outcome:
    try:
        return run(*arguments)
    except Exception as error:  # one failure must not lose the other measurements
        return Outcome(error=f"{type(error).__name__}: {error}")


class Contest:
    """One project, ready for both tuners."""

    def __init__(self, project: Path, settings: argparse.Namespace, folder: Path) -> None:
        self.project = project.resolve()
        self.settings = settings
        self.folder = folder
        space = self.ask("space", self.project, "--list")
        self.kernel = space["kernel"]
        random.Random(settings.seed).shuffle(space["configurations"])
        self.configurations: list[Json] = space["configurations"][: settings.count]
        self.device = settings.device or f"{self.kernel['language']}:0"
        self.job: Json = {}
        with (folder / "list.csv").open("w", newline="") as file:
            names = list(self.configurations[0]["parameters"])
            writer = csv.DictWriter(file, names, lineterminator="\n")
            writer.writeheader()
            writer.writerows(configuration["parameters"] for configuration in self.configurations)

    def ask(self, *words: object) -> Any:
        return json.loads(execute([self.settings.hone, *words, "--json"], GRACE_SECONDS).output)

    def run_hone(self, check: bool, database: Path) -> Outcome:
        for stale in ("", "-wal", "-shm"):
            Path(f"{database}{stale}").unlink(missing_ok=True)
        command = [self.settings.hone, "tune", self.project, "--device", self.device, "--json"]
        command += ["--configurations", self.folder / "list.csv", "--db", database]
        command += ["--time", f"{self.settings.seconds}s", *([] if check else ["--no-check"])]
        finished = execute(command, self.settings.seconds + GRACE_SECONDS, accepted=(0, 1))
        return Outcome(finished.seconds, json.loads(finished.output))

    def run_kernel_tuner(self, check: bool) -> Outcome:
        self.job = self.job or self.prepare_job()
        job, report = self.folder / "job.json", self.folder / "report.json"
        deadline = time.time() + self.settings.seconds
        job.write_text(json.dumps({**self.job, "check": check, "deadline": deadline}))
        command = [sys.executable, HERE / "kernel_tuner_side.py", job, report]
        finished = execute(command, self.settings.seconds + GRACE_SECONDS)
        return Outcome(finished.seconds, json.loads(report.read_text()))

    def prepare_job(self) -> Json:
        """Has Hone run and check one configuration, whose buffers Kernel Tuner then gets."""
        before, after = self.folder / "before", self.folder / "after"
        saving = ["--save-inputs", before, "--save", after]
        self.ask("run", self.project, "--device", self.device, *saving)
        job: Json = {"kernel": self.kernel, "configurations": self.configurations}
        job |= {"inputs": {}, "answers": {}, "totals": {}, "tolerance": 0.0}
        job["device"] = next(d for d in self.ask("devices") if d["id"] == self.device)
        for index, argument in enumerate(self.configurations[0]["arguments"]):
            if argument["kind"] in ("buffer", "symbol"):
                largest = max(c["arguments"][index]["size"] for c in self.configurations)
                file = f"{argument['name']}.npy"
                add_buffer(job, argument, largest * argument["lanes"], before / file, after / file)
        return job


def add_buffer(job: Json, argument: Json, length: int, before: Path, after: Path) -> None:
    """Kernel Tuner allocates once, so a buffer gets the largest `length` of any configuration."""

    def rewrite(file: Path, content: Any) -> str:
        np.save(file, np.pad(content, (0, max(0, length - content.size))))
        return str(file)

    name = argument["name"]
    if argument["type"] == "bfloat16":
        raise ValueError(f"NumPy, and so Kernel Tuner, has no bfloat16 for '{name}'")
    content = np.load(before)
    if argument["output"]:
        # Hone poisons outputs, but a NaN in an answer would slow Kernel Tuner's comparison.
        content, answer = np.nan_to_num(content), np.nan_to_num(np.load(after))
        if not argument.get("check"):
            job["answers"][name] = rewrite(after, answer)
            if answer.dtype.kind == "f":
                scale = float(np.abs(answer[answer != content]).max(initial=0))
                job["tolerance"] = max(job["tolerance"], TOLERANCE * scale)
        elif f"sum({name})" in argument["check"]:
            job["answers"][name] = rewrite(after, answer)
            job["totals"][name] = float(answer.sum(dtype=np.float64))
        else:
            print(f"Kernel Tuner is spared the check of '{name}'", file=sys.stderr)
    job["inputs"][name] = rewrite(before, content)


def measure(project: Path, label: str, settings: argparse.Namespace) -> Iterator[Row]:
    checks = {"on": [True], "off": [False], "both": [True, False]}[settings.check]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            contest = Contest(project, settings, Path(folder))
        except Exception as error:  # the other projects can still be measured
            yield from (Row(label, check, Outcome(error=str(error))) for check in checks)
            return
        for check in checks:
            name = f"{label.replace('/', '-')}-{'checked' if check else 'unchecked'}.hone.db"
            database = (settings.keep or Path(folder)).resolve() / name
            row = Row(label, check, attempt(contest.run_hone, check, database))
            if not settings.only_hone:
                row.kernel_tuner = attempt(contest.run_kernel_tuner, check)
            yield row


def labels(projects: list[Path]) -> list[str]:
    """Short names, with the folder where two would be the same."""
    stems = [project.name.split(".")[0] for project in projects]
    return [
        stem if stems.count(stem) == 1 else f"{project.resolve().parent.name}/{stem}"
        for stem, project in zip(stems, projects, strict=True)
    ]


def print_row(row: Row) -> None:
    peer = row.kernel_tuner.cell() if row.kernel_tuner else "-"
    ratio = f"{row.ratio:.2f}" if row.ratio else "-"
    print(COLUMNS.format(row.project, "on" if row.check else "off", row.hone.cell(), peer, ratio))
    for tuner, outcome in (("Hone", row.hone), ("Kernel Tuner", row.kernel_tuner)):
        if outcome and outcome.remark():
            print(f"    {tuner}: {outcome.remark()}")
    sys.stdout.flush()


def geometric_means(rows: list[Row]) -> Json:
    means = {}
    for name, check in (("on", True), ("off", False)):
        ratios = [row.ratio for row in rows if row.check == check and row.ratio]
        if ratios:
            means[name] = {"ratio": statistics.geometric_mean(ratios), "projects": len(ratios)}
    return means


def parse_settings() -> argparse.Namespace:
    parser = parser_with_hone(__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--device", help="default: the first one for the project's language")
    parser.add_argument("--seconds", type=float, default=40, help="for each tuner (default 40)")
    parser.add_argument("--count", type=int, default=1000, help="the list's length (default 1000)")
    parser.add_argument("--seed", type=int, default=1, help="of the shuffle")
    parser.add_argument("--check", choices=["on", "off", "both"], default="on")
    parser.add_argument("--only-hone", action="store_true")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for Hone's databases")
    parser.add_argument("--json", type=Path, metavar="FILE", help="rewritten after each row")
    return parser.parse_args()


def main() -> int:
    settings = parse_settings()
    for folder in (settings.keep, settings.json and settings.json.parent):
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
    if not settings.only_hone:
        # The first import after an installation also compiles Python's bytecode.
        warm_up = "import kernel_tuner_side as side; side.import_kernel_tuner()"
        if subprocess.run([sys.executable, "-c", warm_up], cwd=HERE, check=False).returncode != 0:
            print("cannot import kernel_tuner; install it, or pass --only-hone", file=sys.stderr)
            return 2

    print(COLUMNS.format("project", "check", "Hone", "Kernel Tuner", "ratio"), flush=True)
    rows: list[Row] = []
    for project, label in zip(settings.projects, labels(settings.projects), strict=True):
        for row in measure(project, label, settings):
            rows.append(row)
            print_row(row)
            if settings.json:
                table = [{**asdict(done), "ratio": done.ratio} for done in rows]
                document = {"rows": table, "geometric_mean": geometric_means(rows)}
                settings.json.write_text(json.dumps(document, indent=1))
    for name, mean in geometric_means(rows).items():
        covered = f"{mean['projects']} of {len(settings.projects)} projects"
        print(f"geometric mean, checking {name}: {mean['ratio']:.2f} ({covered})")
    return 0 if all(row.hone.rate if settings.only_hone else row.ratio for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
