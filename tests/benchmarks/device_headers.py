#!/usr/bin/env python3
"""Measures Hone's device headers on a CUDA device, and what they add to a compile.

Two kernels are compared as two configurations of one project, so that Hone checks both and times
them in turn in its final round.
"""

import ctypes
import json
import sys
import tempfile
import time
from pathlib import Path

from common import EXAMPLES, HERE, ROOT, Json, output_of, parser_with_hone, results_of

RESOURCES = ROOT / "resources"
NATIVE_TWINS = {
    "portable_reduction": HERE / "native_reduction.cu",
    "portable_gemm": EXAMPLES / "gemm/gemm.cu",
}
RESULTS = {
    "scale": "x[i] / 2 + 1",
    "series": "1 / (1 - x[i] / 8)",
    "packets": "sum(exp(-(x[i] - c)**2) * cos(2 * (x[i] - c)) for c in [-1.5, -0.5, 0.5, 1.5])",
    "potential": "sum(((x[i] - c / 4 + 2)**2 + 1)**-0.5 for c in range(16)) / 16",
}
# Kernel, storage, arithmetic and policy.
VEC_CASES = [
    ("scale", "float16", "float16", "accurate"),
    ("scale", "float8_e4m3", "float32", "accurate"),
    ("series", "float16", "float16", "accurate"),
    ("series", "bfloat16", "bfloat16", "accurate"),
    ("packets", "float16", "float16", "accurate"),
    ("packets", "float16", "float32", "fast"),
    ("packets", "float16", "float16", "rough"),
    ("packets", "bfloat16", "bfloat16", "rough"),
    ("potential", "float16", "float16", "approximate"),
]
# Shown, but not judged: kernel_float's exp is as coarse as that of rough_maths.
FINER_CASES = [("packets", kind, kind, "approximate") for kind in ("float16", "bfloat16")]
VEC_PROJECT = """format = 1
constants = {{ n = 16_777_216 }}
[kernel.{kernel}]
source = "{source}"
include = ["{include}"]
problem_size = ["n // vector_width"]
default = {{ twin = 1 }}
tolerance = {{ absolute = 0.25 }}
arguments = [
  {{ name = "y", type = "storage", size = "n", expect = "{result}" }},
  {{ name = "x", type = "storage", size = "n", fill = "uniform(-1.5, 1.5)" }},
]
"""
# Hone calls two times that are this close tied.
TIE = 0.005


def tune(hone: Path, project: Path, *search: str) -> list[Json]:
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "results.db"
        output_of(hone, "tune", project, "--device", "cuda:0", "--db", database, *search)
        return results_of(hone, database)


def fastest(rows: list[Json]) -> Json:
    return min((row for row in rows if row["status"] == "ok"), key=lambda row: row["time_ms"])


def tune_twins(hone: Path, folder: Path, project: str, kernel: str, fixed: Json) -> list[Json]:
    """The results of `twin` 0 and 1, with the other parameters as in `fixed`."""
    lines = [f"{name} = {json.dumps([value])}" for name, value in fixed.items()]
    file = folder / "twins.hone.toml"
    file.write_text("\n".join([project, f"[kernel.{kernel}.parameters]", "twin = [0, 1]", *lines]))
    rows = tune(hone, file, "--strategy", "exhaustive")
    if [row["status"] for row in rows] != ["ok", "ok"]:
        sys.exit(f"{kernel} failed: {rows}")
    return sorted(rows, key=lambda row: row["parameters"]["twin"])


def report(label: str, rows: list[Json], margin: float) -> bool:
    ours, theirs = (1e3 * float(row["time_ms"]) for row in rows)
    good = ours <= theirs * (1 + margin)
    errors = " ".join(f"{row['error_abs']:9.2g}" for row in rows if row.get("error_abs"))
    print(f"{ours:8.2f} {theirs:8.2f} {ours / theirs:6.3f} {'' if good else 'SLOWER':6}", end=" ")
    print(label, errors)
    return good


def matches_native(hone: Path, folder: Path, name: str) -> bool:
    project = EXAMPLES / name / f"{name}.hone.toml"
    kernel = name.removeprefix("portable_")
    portable = project.with_name(f"{name}.kernel")
    (folder / "twins.cu").write_text(
        f'#if twin\n#include "{NATIVE_TWINS[name]}"\n#else\n#include "{portable}"\n#endif\n'
    )
    head = project.read_text().split(f"[kernel.{kernel}.parameters]")[0]
    head = head.replace(portable.name, "twins.cu").replace(
        "default = {", "default = { twin = 1 } #"
    )
    rows = tune(hone, project, "--budget", "80", "--seed", "1")
    best = fastest(rows)["parameters"]
    return report(f"{name} {best}", tune_twins(hone, folder, head, kernel, best), 0.02)


def matches_kernel_float(hone: Path, folder: Path, include: Path, case: tuple[str, ...]) -> bool:
    kernel, storage, compute, policy = case
    project = VEC_PROJECT.format(
        kernel=kernel, source=HERE / "vec_twins.cu", include=include, result=RESULTS[kernel]
    )
    fixed = {"storage": storage, "compute": compute, "policy": f"{policy}_maths", "vector_width": 8}
    return report(" ".join(case), tune_twins(hone, folder, project, kernel, fixed), TIE)


def beats_float64(hone: Path) -> bool:
    rows = tune(hone, EXAMPLES / "precision/precision.hone.toml", "--strategy", "exhaustive")

    def within(kind: str) -> list[Json]:
        return [r for r in rows if r["parameters"]["storage"] == r["parameters"]["compute"] == kind]

    double = fastest(within("float64"))
    best = fastest([row for row in rows if not row["over_limit"]])
    statuses = [row["status"] for row in rows]
    print({status: statuses.count(status) for status in set(statuses)})
    for row in (double, fastest(within("float32")), best):
        print(f"{1e3 * row['time_ms']:8.2f} us, error {row['error_abs']:.2g}: {row['parameters']}")
    gain: float = double["time_ms"] / best["time_ms"]
    print(f"{gain:.2f} times as fast as tuned float64")
    return gain >= 4


def compile_times_ms(library: str, headers: list[str], folders: list[Path]) -> list[float]:
    """For a one-line kernel after each header: the least of 15 compiles, made in turn."""
    nvrtc = ctypes.CDLL(library)
    toolkit = Path(library).parent.parent / "include"
    options = ["-arch=sm_90", "--no-cache", *(f"-I{path}" for path in [*folders, toolkit])]
    words = (ctypes.c_char_p * len(options))(*(option.encode() for option in options))

    def once(header: str) -> float:
        source = f"#include <{header}>\n" if header else ""
        source += "__global__ void one(float* y) { *y = 1; }"
        program = ctypes.c_void_p()
        nvrtc.nvrtcCreateProgram(ctypes.byref(program), source.encode(), b"one.cu", 0, None, None)
        start = time.perf_counter()
        if nvrtc.nvrtcCompileProgram(program, len(options), words) != 0:
            sys.exit(f"{header} does not compile")
        taken = time.perf_counter() - start
        nvrtc.nvrtcDestroyProgram(ctypes.byref(program))
        return 1e3 * taken

    rounds = [[once(header) for header in headers] for _ in range(15)]
    return [min(times) for times in zip(*rounds, strict=True)]


def compiles_quickly(library: str, kernel_float: list[Path]) -> bool:
    ours = ["hone/portable.h", "hone/storage.h", "hone/vec.h"]
    headers = ours + ["kernel_float.h"] * len(kernel_float)
    bare, *times = compile_times_ms(library, ["", *headers], [RESOURCES / "include", *kernel_float])
    for header, taken in zip(headers, times, strict=True):
        print(f"{header} adds {taken - bare:.1f} ms to {bare:.1f} ms")
    return max(times[: len(ours)]) - bare < 40


def main() -> int:
    parts = ["portable", "kernel_float", "precision", "compile"]
    parser = parser_with_hone(__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--kernel-float", type=Path, help="a checkout of KernelTuner/kernel_float")
    parser.add_argument(
        "--nvrtc", default="/usr/local/cuda/lib64/libnvrtc.so", help="12.9 or later"
    )
    settings = parser.parse_args()
    if "kernel_float" in settings.only and not settings.kernel_float:
        parser.error("give --kernel-float, or leave that part out with --only")
    hone = settings.hone
    theirs = [settings.kernel_float.resolve() / "single_include"] if settings.kernel_float else []
    verdicts = []
    with tempfile.TemporaryDirectory() as name:
        if "portable" in settings.only:
            print("Portable and native, us")
            verdicts += [matches_native(hone, Path(name), example) for example in NATIVE_TWINS]
        if "kernel_float" in settings.only:
            print("hone/vec.h and kernel_float, us, and their largest errors")
            verdicts += [matches_kernel_float(hone, Path(name), theirs[0], c) for c in VEC_CASES]
            print("With a finer exp than kernel_float's")
            for case in FINER_CASES:
                matches_kernel_float(hone, Path(name), theirs[0], case)
    if "precision" in settings.only:
        verdicts.append(beats_float64(hone))
    if "compile" in settings.only:
        verdicts.append(compiles_quickly(settings.nvrtc, theirs))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
