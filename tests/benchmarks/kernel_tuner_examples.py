#!/usr/bin/env python3
"""Runs Kernel Tuner's example scripts on Hone, with nothing changed but their imports.

Each runs in a temporary copy of its folder. Needs `hone` on PATH, and NumPy.
"""

import argparse
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import ROOT

PACKAGE = ROOT / "python"


def with_imports_changed(script: str) -> str:
    script = re.sub(r"\bimport kernel_tuner$", "import hone as kernel_tuner", script, flags=re.M)
    return re.sub(r"\b(from|import) kernel_tuner\b", r"\1 hone", script)


def outcome_of(script: Path, seconds: float) -> tuple[bool, str]:
    paths = filter(None, [str(PACKAGE), os.environ.get("PYTHONPATH")])
    with tempfile.TemporaryDirectory() as top:
        folder = shutil.copytree(script.parent, Path(top, "example"))
        (folder / script.name).write_text(with_imports_changed(script.read_text()))
        with subprocess.Popen(
            [sys.executable, script.name],
            cwd=folder,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                output, errors = process.communicate(timeout=seconds)
            except subprocess.TimeoutExpired:
                process.send_signal(signal.SIGINT)
                progress = re.findall(r"^\d+/\d+", process.communicate()[1], flags=re.M)
                return False, " at ".join(["out of time", *progress[-1:]])
    if process.returncode != 0:
        last_frame = errors.rpartition('  File "')[2]
        return False, " ".join(re.findall(r"^\S.*", last_frame, flags=re.M)[1:])[:600]
    timed = len(re.findall(r"^(?!best).*\btime=", output, flags=re.M))
    warned = re.findall(r"HoneWarning: (.*)", errors)
    return True, "\n    ".join([f"{timed} configurations timed", *warned])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="of Kernel Tuner")
    parser.add_argument("scripts", nargs="*", default=["*/*.py"], help="such as 'opencl/*.py'")
    parser.add_argument("--seconds", type=float, default=600, help="the most for each script")
    options = parser.parse_intermixed_args()
    examples = options.checkout / "examples"
    scripts = [path for pattern in options.scripts for path in sorted(examples.glob(pattern))]
    if not scripts:
        parser.error(f"no such script is in {examples}")
    ran = 0
    for script in scripts:
        start = time.perf_counter()
        finished, text = outcome_of(script, options.seconds)
        ran += finished
        verdict = f"{'ran' if finished else 'FAILED'} in {time.perf_counter() - start:.0f} s"
        print(f"{script.relative_to(examples)}: {verdict}: {text}", flush=True)
    print(f"{ran} of {len(scripts)} ran")
    return 0 if ran == len(scripts) else 1


if __name__ == "__main__":
    sys.exit(main())
