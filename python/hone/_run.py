"""`run_kernel`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ._devices import device_name
from ._folder import claim
from ._launch import Divisor, ProblemSize
from ._project import PROJECTS, PathLike, Project
from ._source import KernelSource
from ._space import Space


def run_kernel(
    kernel_name: str,
    kernel_source: KernelSource,
    problem_size: ProblemSize,
    arguments: Sequence[Any],
    params: Mapping[str, Any],
    grid_div_x: Divisor = None,
    grid_div_y: Divisor = None,
    grid_div_z: Divisor = None,
    lang: str | None = None,
    device: int | str = 0,
    platform: int = 0,
    smem_args: Mapping[str, Any] | None = None,
    cmem_args: Mapping[str, Any] | None = None,
    texmem_args: Mapping[str, Any] | None = None,
    compiler: str | None = None,
    compiler_options: Sequence[str] | None = None,
    defines: Mapping[str, Any] | None = None,
    block_size_names: Sequence[str] | None = None,
    quiet: bool = False,
    log: int | None = None,
    *,
    folder: PathLike | None = None,
    settings: Mapping[str, Any] | None = None,
) -> list[Any]:
    """Returns the arguments as one launch leaves them. The caller's arrays don't change.

    The project goes to `folder`, and `settings` are further keys of its kernel.
    """
    project = Project(
        kernel_name,
        kernel_source,
        problem_size,
        arguments,
        Space({name: [value] for name, value in params.items()}),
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
    project.table["arguments"] = project.arguments.tables("read_write")
    options = [f"--device={device_name(project.source, device, platform)}"]
    with claim(Path(folder or PROJECTS / f"{project.name}-run"), project.files()) as claimed:
        return project.run(claimed.path, {}, options, echo=not quiet)
