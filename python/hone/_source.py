"""The kernel's code: its text, language, macros and compiler options."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ._errors import UnsupportedOptionError, warn
from ._space import Space
from ._toml import Table
from ._trace import Configuration, literal

SourcePart = str | os.PathLike[str] | Callable[[Configuration], str]
KernelSource = SourcePart | Sequence[SourcePart]

_LANGUAGES = dict.fromkeys(["cuda", "cupy", "nvcuda", "pycuda"], "cuda")
_LANGUAGES |= {"opencl": "opencl", "hip": "hip", "c": "c++", "c++": "c++", "fortran": "fortran"}
_SUFFIXES = {"cuda": ".cu", "hip": ".hip", "opencl": ".cl", "c": ".c", "c++": ".cpp"}
_COMPILER_VARIABLES = {"c": "CC", "c++": "CXX", "fortran": "FC"}
_LAUNCH_MACROS = [f"{what}_size_{axis}" for what in ("block", "grid") for axis in "xyz"]


def _path_of(part: SourcePart) -> Path | None:
    if callable(part) or (isinstance(part, str) and re.search(r"[\n;{]", part)):
        return None
    return Path(part).resolve()


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def _language_of(text: str, suffix: str, lang: str | None, compiler: str) -> str:
    if lang is not None:
        if lang.lower() not in _LANGUAGES:
            raise UnsupportedOptionError(f"lang={lang!r}: Hone has CUDA, HIP, OpenCL, C, Fortran")
        language = _LANGUAGES[lang.lower()]
    elif "__global__" in text:
        language = "hip" if suffix == ".hip" else "cuda"
    else:
        language = "opencl" if re.search(r"__kernel|\bkernel\s+void\b", text) else "c++"
    if language != "c++":
        return language
    if "fortran" in compiler or suffix.lower() in (".f", ".f90", ".f95", ".f03", ".f08"):
        return "fortran"
    return "c" if suffix == ".c" and re.fullmatch(r"(gcc|clang|cc)(-\d+)?", compiler) else "c++"


def _located(options: Sequence[str]) -> list[str]:
    """The script's paths start from its working folder, but a project's from the project."""
    located = []
    words = iter(options)
    for word in words:
        if word.startswith(("-I", "-L")) and " -" not in word:
            word = word[:2] + str(Path(word[2:].strip() or next(words, ".")).resolve())
        located.append(word.replace("{", "{{").replace("}", "}}"))
    return located


class Source:
    def __init__(
        self, given: KernelSource, space: Space, lang: str | None, compiler: str | None
    ) -> None:
        parts: list[Any] = list(given) if isinstance(given, list | tuple) else [given]
        if not parts:
            raise ValueError("kernel_source is empty")
        self._space = space
        self._paths = [path for path in map(_path_of, parts) if path is not None]
        if any(_path_of(part) is None for part in parts[1:]):
            raise ValueError("kernel_source: all but the first of a list must be file names")
        path = _path_of(parts[0])
        self._choice: str | None = None
        if callable(generate := parts[0]):
            numbers: dict[str, int] = {}
            self._choice = space.each_valid(
                lambda p: numbers.setdefault(generate(p), len(numbers)), "kernel_source"
            )
            if not numbers:
                raise ValueError("no configuration meets the restrictions")
            self.texts = list(numbers)
        else:
            self.texts = [_read(path) if path else str(parts[0])]
        self._all_text = "\n".join([*self.texts, *map(_read, self._paths[bool(path) :])])
        suffix = path.suffix if path else ""
        self.language = _language_of(self.texts[0], suffix, lang, Path(compiler or "").name)
        self.on_host = self.language in _COMPILER_VARIABLES
        self._suffix = _SUFFIXES.get(self.language, ".f" if suffix.lower() == ".f" else ".f90")
        self.environment: dict[str, str] = {}
        self._toolchain = self._choose_compiler(compiler)

    def _choose_compiler(self, compiler: str | None) -> str | None:
        if compiler in ("nvcc", "hipcc"):
            return compiler
        if compiler is not None and not self.on_host:
            warn(f"compiler={compiler!r} is not used: a GPU kernel takes only nvcc or hipcc")
        elif compiler is not None:
            self.environment[_COMPILER_VARIABLES[self.language]] = compiler
        elif self.language == "c++" and re.search("__global__|cudaMemcpy|<cuda", self._all_text):
            return "nvcc"
        return None

    def _macro(self, name: str, value: object) -> str:
        """In text, each parameter's name stands for its value."""
        if callable(value):
            return self._space.expression(value, f"defines[{name!r}]")
        pieces = re.split(r"(\w+)", str(value).replace("\n", "\\\n"))
        marked = "".join(f"\0{p}\0" if p in self._space.values else p for p in pieces).split("\0")
        terms = [f"str({p})" if at % 2 else literal(p) for at, p in enumerate(marked) if p]
        return " + ".join(terms) or "''"

    def _replace_macros(self, defines: Mapping[str, Any]) -> tuple[Table, str]:
        """Hone always defines its own macros, so a prelude takes back those not asked for."""
        own = dict.fromkeys([*self._space.values, *_LAUNCH_MACROS, "kernel_tuner"])
        macros = {name: self._macro(name, value) for name, value in defines.items()}
        prelude = ""
        for name in own:
            if macros.get(name) in (name, f"str({name})"):
                del macros[name]
                continue
            prelude += f"#undef {name}\n"
            if name in macros:
                macros[f"hone_{name}"] = macros.pop(name)
                prelude += f"#define {name} hone_{name}\n"
        return macros, prelude

    def describe(
        self,
        name: str,
        options: Sequence[str] | None,
        defines: Mapping[str, Any] | None,
        launch_macros: Mapping[str, str],
    ) -> tuple[Table, dict[str, str]]:
        """The project's keys, and the files that they name."""
        if isinstance(options, str):
            raise TypeError("compiler_options must be a list of strings")
        table: Table = {"language": self.language, "compiler": self._toolchain}
        table["options"] = _located(options or [])
        table["defines"], prelude = ({}, "") if defines is None else self._replace_macros(defines)
        for macro, value in launch_macros.items() if defines is None else ():
            if macro in self._space.values or macro not in self._all_text:
                continue
            if macro not in _LAUNCH_MACROS:
                table["defines"][macro] = value
            elif self.on_host:  # Hone gives host code no grid
                table["options"].append(f"-D{macro}={{{value}}}")
        if re.search(r"#\s*include", self._all_text):
            folders = [*(path.parent for path in self._paths), Path.cwd()]
            table["include"] = [str(folder) for folder in dict.fromkeys(folders)]
        if self._choice is None:
            file = name + self._suffix
            return {"source": file} | table, {file: prelude + self.texts[0]}
        files = {f"generated/{at}{self._suffix}": prelude + t for at, t in enumerate(self.texts)}
        return {"generator": ["cat", f"generated/{{{self._choice}}}{self._suffix}"]} | table, files
