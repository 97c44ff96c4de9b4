"""Kernel Tuner's `tune_kernel` and `run_kernel`, carried out by the `hone` program."""

from . import file_utils, util
from ._errors import HoneError, HoneWarning, UnsupportedOptionError
from ._run import run_kernel
from ._tune import tune_kernel

__all__ = [
    "HoneError",
    "HoneWarning",
    "UnsupportedOptionError",
    "file_utils",
    "run_kernel",
    "tune_kernel",
    "util",
]
