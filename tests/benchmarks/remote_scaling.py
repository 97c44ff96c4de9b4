#!/usr/bin/env python3
"""Measures how a shared search scales over distant devices.

The devices are the HIP double of the tests, on which a launch takes --launch-ms. `ssh` is this
script, which starts Hone here and delays each direction by --latency-ms. Each device gets the same
number of configurations, and a rate is their number over the seconds from start to exit.
Needs a build with the tests, and HIPRTC.
"""

import argparse
import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from common import PROGRAMS, ROOT

PROJECT = """format = 1
[kernel.scale]
source = "%s"
problem_size = [4096]
cache = "warm"
parameters = { block_size_x = [1024], spare = "range(%d)" }
arguments = [{ name = "out", type = "float32", size = 4096, expect = "2 * x[i]" },
             { name = "x", type = "float32", size = 4096, fill = "random" },
             { name = "factor", type = "float32", value = 2 },
             { name = "count", type = "int32", value = "4096 + 0 * spare" }]
"""


def delay(source: int, target: int, seconds: float) -> threading.Thread:
    pieces: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()

    def read() -> None:
        while piece := os.read(source, 1 << 20):
            pieces.put((time.monotonic() + seconds, piece))
        pieces.put((0, b""))

    def write() -> None:
        with open(target, "wb") as stream:
            for due, piece in iter(pieces.get, (0, b"")):
                time.sleep(max(0, due - time.monotonic()))
                stream.write(piece)
                stream.flush()

    threading.Thread(target=read, daemon=True).start()
    writer = threading.Thread(target=write, daemon=True)
    writer.start()
    return writer


def be_ssh() -> None:
    seconds = float(os.environ["LATENCY_MS"]) / 1e3
    far_input, to_far = os.pipe()
    from_far, far_output = os.pipe()
    far = subprocess.Popen(["sh", "-c", sys.argv[-1]], stdin=far_input, stdout=far_output)
    os.close(far_output)
    delay(0, to_far, seconds)
    delay(from_far, 1, seconds).join()
    os._exit(far.wait())


def rate(folder: Path, arguments: argparse.Namespace, workers: int, latency: float) -> float:
    count = workers * arguments.each
    project = folder / "p.hone.toml"
    project.write_text(PROJECT % (ROOT / "tests/cases/amd_double.hip", count))
    # Machines of their own would not share the lock of hip:0, so each takes another device.
    devices = [f"--device=node{number}/hip:{number}" for number in range(workers)]
    environment = os.environ | {
        "PATH": f"{folder}:{arguments.bin}:{os.environ['PATH']}",
        "ROCM_PATH": str(folder),
        "HIP_DOUBLE_FOLDER": str(folder),
        "HIP_DOUBLE_DEVICES": str(workers),
        "HIP_DOUBLE_LAUNCH_MS": str(arguments.launch_ms),
        "LATENCY_MS": str(latency),
    }
    options = ["--strategy=exhaustive", "--fresh", "--json", *["--share"] * (workers > 1)]
    start = time.monotonic()
    output = subprocess.check_output(["hone", "tune", project, *devices, *options], env=environment)
    seconds = time.monotonic() - start
    assert json.loads(output)["counts"] == {"ok": count}
    print(f"{workers} workers, {latency} ms each way: {count} in {seconds:.1f} s", flush=True)
    return float(count / seconds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=PROGRAMS)
    parser.add_argument("--workers", type=int, default=64)
    parser.add_argument("--each", type=int, default=100)
    parser.add_argument("--launch-ms", type=float, default=100)
    parser.add_argument("--latency-ms", type=float, default=50)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "lib").mkdir()
        (folder / "lib/libamdhip64.so.7").symlink_to(arguments.bin / "libamd_double.so")
        (folder / "ssh").symlink_to(Path(__file__).resolve())
        alone = rate(folder, arguments, 1, 0)
        share = rate(folder, arguments, arguments.workers, arguments.latency_ms) / alone
    efficiency = share / arguments.workers
    print(f"{share:.1f} times one worker with no latency: {efficiency:.1%} of linear")
    return 0 if efficiency >= 0.85 else 1


if __name__ == "__main__":
    if Path(sys.argv[0]).name == "ssh":
        be_ssh()
    sys.exit(main())
