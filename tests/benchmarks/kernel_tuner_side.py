"""Kernel Tuner's half of tuning_speed.py: one timed process that works through a list.

Usage: kernel_tuner_side.py JOB.json REPORT.json
"""

import importlib.abc
import json
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from common import Json

Array = Any

POSITION = "position_in_list"
BLOCK_NAMES = ["launch_block_x", "launch_block_y", "launch_block_z"]
# A fault leaves a CUDA context useless, and every later configuration then fails at once.
MOST_ERRORS_IN_A_ROW = 20


class WithoutFrameworks(importlib.abc.MetaPathFinder):
    """Kernel Tuner imports these wherever they are installed, which would cost it seconds."""

    def find_spec(self, fullname: str, *_arguments: object, **_keywords: object) -> None:
        if fullname in ("torch", "cupy"):
            raise ModuleNotFoundError(fullname, name=fullname)


def import_kernel_tuner() -> Any:
    sys.meta_path.insert(0, WithoutFrameworks())
    return importlib.import_module("kernel_tuner")


def plain_value(argument: Json) -> Any:
    """A scalar or local memory, as the backend takes it."""
    if argument["kind"] == "local":
        import pyopencl

        scalars = argument["size"] * argument["lanes"]
        return pyopencl.LocalMemory(scalars * np.dtype(argument["type"]).itemsize)
    if argument["lanes"] != 1:
        raise ValueError(f"Kernel Tuner cannot pass the vector '{argument['name']}' by value")
    return np.dtype(argument["type"]).type(argument["value"])


def signature(configuration: Json) -> list[Json]:
    return [argument for argument in configuration["arguments"] if argument["kind"] != "symbol"]


def macros(configuration: Json) -> Json:
    """What both tuners define in front of the source."""
    defined = dict(configuration["parameters"])
    for stem in ("block", "grid"):
        sizes = zip("xyz", configuration[stem], strict=True)
        defined |= {f"{stem}_size_{axis}": size for axis, size in sizes}
    return {**defined, **configuration["defines"], "kernel_tuner": 1}


class ListStrategy:
    """Hands the configurations to Kernel Tuner's own runner, in order, until the deadline."""

    def __init__(self, configurations: list[Json], deadline: float) -> None:
        self.configurations = configurations
        self.deadline = deadline
        self.counts: Counter[str] = Counter()
        self.first_error = ""

    def tune(self, _space: object, runner: Any, options: Any) -> list[Json]:
        results: list[Json] = []
        errors_in_a_row = 0
        for position, configuration in enumerate(self.configurations):
            if time.time() >= self.deadline or errors_in_a_row == MOST_ERRORS_IN_A_ROW:
                break
            # Kernel Tuner has no way to vary these between configurations.
            runner.dev.dev.compiler_options = configuration["options"]
            for index, argument in enumerate(signature(configuration)):
                if argument["kind"] != "buffer":
                    runner.gpu_args[index] = plain_value(argument)
            values = self.values(position)
            try:
                [result] = runner.run([[values[name] for name in options.tune_params]], options)
            except Exception as error:  # left alone, one failure would end its whole run
                self.counts["wrong" if "verification failed" in str(error) else "error"] += 1
                self.first_error = self.first_error or repr(error)
                errors_in_a_row += 1
                continue
            errors_in_a_row = 0
            self.counts["skipped" if "__error__" in result else "ok"] += 1
            results.append(result)
        return results

    def values(self, position: int) -> Json:
        configuration = self.configurations[position]
        block = dict(zip(BLOCK_NAMES, configuration["block"], strict=True))
        return {**configuration["parameters"], **block, POSITION: position}


def verifier(job: Json, arguments: list[Json]) -> Callable[..., bool] | None:
    """None selects Kernel Tuner's own comparison, which cannot judge partial sums."""
    if not job["totals"]:
        return None

    def verify(answers: list[Array], results: list[Array], atol: float) -> bool:
        return all(
            np.isclose(result.sum(dtype=np.float64), job["totals"][argument["name"]], rtol=1e-3)
            if argument["name"] in job["totals"]
            else np.allclose(answer, result, atol=atol)
            for argument, answer, result in zip(arguments, answers, results, strict=True)
            if answer is not None
        )

    return verify


def device_options(job: Json) -> Json:
    if job["kernel"]["language"] == "cuda":
        configurations = job["configurations"]
        return {
            "lang": "nvcuda",
            "device": int(job["device"]["id"].partition(":")[2]),
            "smem_args": {"size": lambda p: configurations[p[POSITION]]["shared_bytes"]},
        }
    import pyopencl

    for platform_index, platform in enumerate(pyopencl.get_platforms()):
        for device_index, device in enumerate(platform.get_devices()):
            if device.name.strip() in job["device"]["name"]:
                return {"lang": "opencl", "platform": platform_index, "device": device_index}
    raise LookupError(f"pyopencl has no device named {job['device']['name']}")


def run(job: Json) -> Json:
    kernel_tuner = import_kernel_tuner()
    configurations = job["configurations"]
    strategy = ListStrategy(configurations, job["deadline"])
    arguments = signature(configurations[0])
    inputs = {name: np.load(file) for name, file in job["inputs"].items()}
    symbols = {
        argument.get("symbol") or argument["name"]: inputs[argument["name"]]
        for argument in configurations[0]["arguments"]
        if argument["kind"] == "symbol" or argument.get("symbol")
    }
    options = device_options(job)
    if job["check"] and job["answers"]:
        answers = {name: np.load(file) for name, file in job["answers"].items()}
        options["answer"] = [answers.get(argument["name"]) for argument in arguments]
        options |= {"atol": job["tolerance"], "verify": verifier(job, arguments)}

    def stand_in(argument: Json) -> Any:
        return np.int32(0) if argument["kind"] == "local" else plain_value(argument)

    def macro(name: str) -> Callable[[Json], Any]:
        return lambda p: macros(configurations[p[POSITION]])[name]

    # The list is given, so Kernel Tuner is spared building the real space.
    space = {name: [value] for name, value in strategy.values(0).items()}
    space[POSITION] = list(range(len(configurations)))
    _, environment = kernel_tuner.tune_kernel(
        job["kernel"]["entry"],
        job["kernel"]["source"],
        lambda p: configurations[p[POSITION]]["grid"],
        [inputs[a["name"]] if a["kind"] == "buffer" else stand_in(a) for a in arguments],
        space,
        grid_div_x=[],
        grid_div_y=[],
        grid_div_z=[],
        block_size_names=list(BLOCK_NAMES),
        defines={name: macro(name) for name in macros(configurations[0])},
        cmem_args=symbols or None,
        strategy=strategy,
        quiet=True,
        **options,
    )
    stages = ("compile", "verification", "benchmark")
    return {
        "counts": strategy.counts,
        "first_error": strategy.first_error,
        "version": kernel_tuner.__version__,
        "best_ms": environment.get("best_config", {}).get("time"),
        "stage_ms": {stage: environment.get(f"total_{stage}_time") for stage in stages},
    }


if __name__ == "__main__":
    report = run(json.loads(Path(sys.argv[1]).read_text()))
    Path(sys.argv[2]).write_text(json.dumps(report, default=float))
