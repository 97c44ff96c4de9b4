"""`tune_kernel`."""

import inspect
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ._devices import device_name, device_options
from ._errors import HoneError, UnsupportedOptionError, warn
from ._folder import claim
from ._launch import Divisor, ProblemSize
from ._metrics import Metrics, objectives_of
from ._project import PROJECTS, PathLike, Project
from ._results import ERROR, PHASES, Row, fail, find_row, output_groups, read_rows
from ._search import search_of
from ._source import KernelSource
from ._space import Space
from ._trace import Function
from .util import get_config_string

_SAMPLE = 32  # configurations that show whether outputs can be cross-checked


def _differ_by_design(groups: list[int]) -> bool:
    """Partial sums, or a tuned filter width, give many outputs with none far ahead of the next.

    A fault gives two, or one common output among many rare ones.
    """
    return len(groups) > 2 and groups[0] < 2 * groups[1] and 2 * groups[0] <= sum(groups)


def _ranked(rows: list[Row], objectives: Mapping[str, bool]) -> list[Row]:
    name, higher = next(iter(objectives.items()))
    usable = [row for row in rows if ERROR not in row and not math.isnan(row[name])]
    return sorted(usable, key=lambda row: row[name], reverse=higher)


def _passes(verify: Callable[..., Any], answer: object, outputs: list[Any], atol: float) -> bool:
    taken = inspect.signature(verify).parameters
    wants = "atol" in taken or any(p.kind is p.VAR_KEYWORD for p in taken.values())
    return bool(verify(answer, outputs, **({"atol": atol} if wants else {})))


def _failure_of(row: Row, names: Sequence[str]) -> str:
    return f"{get_config_string(row, names)}: {row['hone_status']}: {row['hone_message']}"


def _report_failures(rows: list[Row], names: Sequence[str], won: bool, voted: bool) -> None:
    failed = [row for row in rows if ERROR in row]
    counts = Counter(row["hone_status"] for row in failed)
    examples = {row["hone_status"]: _failure_of(row, names) for row in reversed(failed)}
    if voted and "wrong" in examples:
        examples["wrong"] += ". With no answer, outputs are cross-checked, unless check=False"
    if not won:
        raise HoneError("\n".join(["no configuration works", *examples.values()]))
    for status in counts.keys() - {"launch_error"}:  # too large for the device is no fault
        warn(f"{counts[status]} of {len(rows)} failed, such as {examples[status]}")


def _print(rows: list[Row], best: list[Row], keys: Sequence[str], verbose: bool) -> None:
    units = {"time": "ms"}
    for row in rows:
        if ERROR not in row:
            print(get_config_string(row, keys, units))
        elif verbose:
            print(_failure_of(row, keys))
    for row in best:
        print("best:", get_config_string(row, keys, units))


def tune_kernel(
    kernel_name: str,
    kernel_source: KernelSource,
    problem_size: ProblemSize,
    arguments: Sequence[Any],
    tune_params: Mapping[str, Iterable[Any]],
    grid_div_x: Divisor = None,
    grid_div_y: Divisor = None,
    grid_div_z: Divisor = None,
    restrictions: str | Callable[..., Any] | Iterable[Any] | None = None,
    answer: Sequence[Any] | None = None,
    atol: float = 1e-6,
    verify: Callable[..., Any] | None = None,
    verbose: bool = False,
    lang: str | None = None,
    device: int | str = 0,
    platform: int = 0,
    smem_args: Mapping[str, Any] | None = None,
    cmem_args: Mapping[str, Any] | None = None,
    texmem_args: Mapping[str, Any] | None = None,
    compiler: str | None = None,
    compiler_options: Sequence[str] | None = None,
    defines: Mapping[str, Any] | None = None,
    log: int | None = None,
    iterations: int | None = None,
    block_size_names: Sequence[str] | None = None,
    quiet: bool = False,
    strategy: str | None = None,
    strategy_options: Mapping[str, Any] | None = None,
    cache: PathLike | None = None,
    metrics: Mapping[str, str | Function] | None = None,
    simulation_mode: bool | None = None,
    parallel: bool | int | None = None,
    observers: Sequence[Any] | None = None,
    objective: str | Sequence[str] | None = None,
    objective_higher_is_better: bool | Sequence[bool] | None = None,
    objectives: Mapping[str, bool] | None = None,
    seed: int | None = None,
    *,
    check: bool = True,
    folder: PathLike | None = None,
    settings: Mapping[str, Any] | None = None,
    allow_clock_changes: bool = False,
) -> tuple[list[Row], dict[str, Any]]:
    """Returns a dictionary for each configuration tried, and one about the run.

    Without `answer` or `verify`, configurations are checked against each other, unless `check` is
    false. The project goes to `folder`, and `settings` are further keys of its kernel.
    Raises HoneError if no configuration works.
    """
    if simulation_mode:
        raise UnsupportedOptionError("simulation_mode: use the command 'hone replay' on the cache")
    if observers:
        raise UnsupportedOptionError("observers: Hone cannot call Python while it measures")
    if iterations is not None:
        warn("iterations is not used: Hone takes samples until a time is precise enough")
    if "time" in tune_params:
        raise ValueError("tune_params: the name 'time' is taken by the results")
    goals = dict(objectives or objectives_of(objective, objective_higher_is_better))
    if verify and len(goals) > 1:
        raise UnsupportedOptionError("verify works with one objective only; give just an answer")
    search, fraction = search_of(strategy, strategy_options, seed)

    space = Space(tune_params)
    space.restrict(restrictions)
    project = Project(
        kernel_name,
        kernel_source,
        problem_size,
        arguments,
        space,
        divisors=[grid_div_x, grid_div_y, grid_div_z],
        lang=lang,
        smem_args=smem_args,
        cmem_args=cmem_args,
        texmem_args=texmem_args,
        compiler=compiler,
        compiler_options=compiler_options,
        defines=defines,
        block_size_names=block_size_names,
        log=log,
        settings=settings,
    )
    project.leave_out_oversized_blocks()
    derived = Metrics(metrics, space)
    project.table |= derived.table(goals, search["strategy"] == "exhaustive") | {"search": search}
    votes = check and not verify and all(entry is None for entry in answer or ())
    project.table["arguments"] = project.arguments.tables(
        "read_write" if votes else "scratch", None if verify else answer, atol
    )

    chosen = device_name(project.source, device, platform)
    allowed = ["--allow-clock-changes"] if allow_clock_changes else []
    options = [*device_options(chosen, parallel), *allowed, *([] if cache else ["--fresh"])]
    wanted = Path(folder or (f"{cache}.hone" if cache else PROJECTS / project.name))
    if cache:
        warn(f"cache: {cache} is neither read nor written; results are kept and reused in {wanted}")
    if verify:
        warn("verify is only called from the best configuration down, until one passes")

    with claim(wanted, project.files()) as claimed:
        file = claimed.path / project.file
        database = file.with_suffix(".db")
        size = project.program.ask("space", file, "--json")["valid"]
        if fraction is not None:
            search["budget"] = max(1, math.ceil(fraction * size))
            claimed.write({project.file: project.text()})

        def tune(*further: str) -> Any:
            summary = project.program.ask(
                "tune", file, "--json", *options, *further, echo=not quiet
            )
            if summary["run"] is None or summary["run"]["state"] == "stopped":
                raise HoneError(f"the search was stopped; its results are in {database}")
            return summary

        def is_vote_void(summary: Any) -> bool:
            return votes and _differ_by_design(output_groups(database, summary["run"]["id"]))

        # A long vote among many outputs is slow, and would be thrown away.
        long = min(size, search.get("budget", size)) > 4 * _SAMPLE and "time" not in search
        sample = ["--strategy=random", f"--budget={_SAMPLE}", "--label=cross-check"]
        if (votes and long and is_vote_void(tune(*sample))) or is_vote_void(summary := tune()):
            warn(
                "with no answer, and no output that most configurations share, nothing can be "
                "checked. The search starts again unchecked, as it would at once with check=False"
            )
            project.table["arguments"] = project.arguments.tables("scratch")
            claimed.write({project.file: project.text()})
            summary = tune()
        rows = read_rows(project, database, summary["run"]["id"], derived)

        if verify:
            best = []
            for row in _ranked(rows, goals):
                configuration = {name: row[name] for name in space.values}
                outputs = project.run(
                    claimed.path, configuration, [f"--device={chosen}", *allowed], echo=False
                )
                if _passes(verify, answer, outputs, atol):
                    best = [row]
                    break
                for key in ["time", "times", *derived.functions]:
                    row.pop(key, None)
                fail(row, "wrong", "verify rejects its outputs")
        elif not derived.can_steer(goals):
            best = _ranked(rows, goals)[:1]
        else:
            winners = summary.get("front", []) if len(goals) > 1 else summary["winners"][:1]
            best = [find_row(project, rows, winner["parameters"]) for winner in winners]

    run = summary["run"]
    _report_failures(rows, list(space.values), bool(best), run["checking"] == "majority")
    if not quiet:
        print(f"{project.name} on {run['device_name']}")
        _print(rows, best, [*space.values, "time", *derived.functions], verbose)
        print(f"project: {file}")
    env = {
        "device_name": run["device_name"],
        "driver_version": run["driver"],
        "compiler_version": run["compiler"],
        "compiler_options": compiler_options,
        "best_config": best if len(goals) > 1 else best[0],
        "hone_project": str(file),
        "hone_database": str(database),
        "hone_run": run["id"],
        "hone_checking": "verify" if verify else run["checking"],
        "hone_reused": summary["reused"],
    }
    for phase in PHASES:
        env[f"total_{phase}_time"] = sum(row[f"{phase}_time"] for row in rows)
    return rows, env
