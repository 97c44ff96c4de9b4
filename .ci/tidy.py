"""Runs clang-tidy on the project's C++ code, a folder at a time.

Nearly all of clang-tidy's time goes to library headers. So the files that a target has in one
folder are checked as one translation unit, and their file-local names must differ.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Unit:
    """Sources of one folder that are compiled with the same flags."""

    folder: Path
    working_folder: str
    flags: list[str]
    sources: list[Path] = field(default_factory=list)


def own_sources(file: Path, build: Path) -> list[Path]:
    """The hand-written files behind an entry of the compilation database."""
    if not file.is_relative_to(build):
        return [file] if file.suffix == ".cpp" else []
    if file.parent.name != "Unity":
        return []
    included = map(Path, re.findall(r'#include "(.*)"', file.read_text()))
    return [source for source in included if not source.is_relative_to(build)]


def find_units(build: Path) -> list[Unit]:
    units: dict[tuple[Path, Path], Unit] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        output = words.index("-o")
        target = next(path for path in Path(words[output + 1]).parents if path.suffix == ".dir")
        # The compiler's own warnings are the build's business.
        flags = [word for word in words[1:output] if not word.startswith("-W")]
        for source in own_sources(Path(entry["file"]), build):
            unit = Unit(source.parent, entry["directory"], flags)
            units.setdefault((target, source.parent), unit).sources.append(source)
    return list(units.values())


def check(unit: Unit, file: Path) -> bool:
    file.write_text("".join(f'#include "{source}"\n' for source in sorted(unit.sources)))
    start = time.monotonic()
    result = subprocess.run(
        ["clang-tidy", "--quiet", f"--config-file={ROOT}/.clang-tidy", file, "--", *unit.flags],
        cwd=unit.working_folder,
        capture_output=True,
        text=True,
        check=False,
    )
    passed = result.returncode == 0
    report = "" if passed else f"\n{result.stdout}{result.stderr}"
    seconds = time.monotonic() - start
    print(f"clang-tidy {unit.folder.relative_to(ROOT)}: {seconds:.0f} s{report}", flush=True)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("folders", type=Path, nargs="*", default=[ROOT], help="check only these")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    units = [
        unit
        for unit in find_units(build)
        if any(unit.folder.is_relative_to(folder.resolve()) for folder in arguments.folders)
    ]
    if not units:
        parser.error("those folders hold no C++ file of the build")
    # The largest start first, so that no core idles at the end.
    units.sort(key=lambda unit: -sum(source.stat().st_size for source in unit.sources))
    (build / "tidy").mkdir(exist_ok=True)
    files = [build / "tidy" / f"unit{number}.cpp" for number in range(len(units))]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        outcomes = list(pool.map(check, units, files))
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
