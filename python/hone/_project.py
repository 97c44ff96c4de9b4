"""What `tune_kernel` and `run_kernel` share: a kernel, described as a project."""

import os
import re
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ._arguments import Arguments, shaped_like
from ._errors import HoneError, UnsupportedOptionError, warn
from ._folder import Files
from ._launch import Launch, ProblemSize
from ._program import Program
from ._source import KernelSource, Source
from ._space import Space
from ._toml import Table, project_text
from ._trace import Configuration, plain

PathLike = str | os.PathLike[str]

PROJECTS = Path("hone-projects")
_MOST_THREADS = 1024  # of a block, on every CUDA and HIP device


class Project:
    def __init__(
        self,
        kernel_name: str,
        kernel_source: KernelSource,
        problem_size: ProblemSize,
        arguments: Sequence[Any],
        space: Space,
        *,
        divisors: Sequence[Any],
        lang: str | None,
        smem_args: Mapping[str, Any] | None,
        cmem_args: Mapping[str, Any] | None,
        texmem_args: Mapping[str, Any] | None,
        compiler: str | None,
        compiler_options: Sequence[str] | None,
        defines: Mapping[str, Any] | None,
        block_size_names: Sequence[str] | None,
        log: int | None,
        settings: Mapping[str, Any] | None,
    ) -> None:
        if texmem_args:
            raise UnsupportedOptionError(
                "texmem_args binds texture references, which CUDA 12 removed. Take a "
                "cudaTextureObject_t, and give it as a 'texture' argument in a Hone project"
            )
        if log:
            warn("log is not used: each configuration's log is in the project's database")
        for key in (smem_args or {}).keys() - {"size"}:
            warn(f"smem_args[{key!r}] is not used")
        self.name = re.sub(r"[^A-Za-z0-9]+", "_", kernel_name.split("<")[0]).strip("_") or "kernel"
        self.file = f"{self.name}.hone.toml"
        self.space = space
        self.source = Source(kernel_source, space, lang, compiler)
        self.program = Program(self.source.environment)
        taken = {*space.values, *(cmem_args or {})}
        self.arguments = Arguments(arguments, self.source.texts, kernel_name, taken)
        launch = Launch(space, problem_size, divisors, block_size_names)
        self._threads = " * ".join(launch.tuned_names)
        self.table, self._sources = self.source.describe(
            self.name, compiler_options, defines, launch.macros()
        )
        self.table |= {"entry": kernel_name} | ({} if self.source.on_host else launch.table())
        if smem_args and "size" in smem_args:
            if self.source.language not in ("cuda", "hip"):
                raise UnsupportedOptionError("smem_args is only for CUDA and HIP kernels")
            self.table["shared_bytes"] = f"int({space.expression(smem_args['size'], 'smem_args')})"
        if cmem_args and self.source.language not in ("cuda", "hip"):
            raise UnsupportedOptionError("cmem_args is only for CUDA and HIP kernels")
        self.table["symbols"] = self.arguments.symbols(cmem_args)
        # Kernel Tuner leaves the cache as it is, and has no time-out at all.
        self._settings: Table = {"cache": "warm", "timeout": "5m", **(settings or {})}

    def leave_out_oversized_blocks(self) -> None:
        if self._threads and self.source.language in ("cuda", "hip"):
            self.space.constraints.append(f"{self._threads} <= {_MOST_THREADS}")

    def text(self) -> str:
        parameters = {name: list(map(plain, v)) for name, v in self.space.values.items()}
        space = {"constraints": self.space.constraints, "parameters": parameters}
        tables = {"constants": self.space.tables}
        return project_text(self.name, space | self.table | self._settings | tables)

    def files(self) -> Files:
        return {self.file: self.text(), **self._sources, **self.arguments.files}

    def run(
        self, folder: Path, configuration: Configuration, options: Sequence[str], echo: bool
    ) -> list[Any]:
        """Every argument as it is after one launch."""
        choices = [
            f"--set={name}={plain(value)}"
            for name, value in configuration.items()
            if len(self.space.values[name]) > 1
        ]
        with tempfile.TemporaryDirectory(dir=folder) as saved:
            words = [folder / self.file, "--json", "--no-check", "--save", saved, *options]
            result = self.program.ask("run", *words, *choices, echo=echo)
            if result["status"] != "ok":
                raise HoneError(f"{result['status']}: {result['message']}")
            outputs = []
            for name, value in zip(self.arguments.names, self.arguments.values, strict=True):
                if (file := Path(saved, f"{name}.npy")).exists():
                    outputs.append(shaped_like(np.load(file), value))
                else:
                    outputs.append(value.copy("K") if isinstance(value, np.ndarray) else value)
            return outputs
