"""Runs the `hone` program."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ._errors import HoneError

_BAD_INPUT = 2


def _interrupt(process: subprocess.Popen[str]) -> None:
    """Lets Hone store what it has. Ctrl-C in a terminal has reached it already."""
    try:
        process.communicate(timeout=0.5)
    except subprocess.TimeoutExpired:
        process.send_signal(signal.SIGINT)
        process.communicate()


@dataclass(frozen=True)
class Program:
    environment: Mapping[str, str] = field(default_factory=dict)

    def ask(self, *words: object, echo: bool = False) -> Any:
        """The JSON that a command prints. With `echo`, its messages are shown as they come."""
        program = shutil.which("hone")
        if program is None:
            raise HoneError("the program 'hone' is not on PATH; install Hone itself too")
        messages = []
        with (
            tempfile.TemporaryFile() as output,
            subprocess.Popen(
                [program, *map(str, words)],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.PIPE,
                env={**os.environ, **self.environment},
                encoding="utf-8",
                errors="replace",
            ) as process,
        ):
            try:
                for line in process.stderr or ():
                    messages.append(line)
                    if echo:
                        print(line, end="", file=sys.stderr, flush=True)
                status = process.wait()
            except BaseException:
                _interrupt(process)
                raise
            output.seek(0)
            printed = output.read()
        if not printed or not 0 <= status < _BAD_INPUT:
            raise HoneError("".join(messages).strip() or f"hone ended with status {status}")
        return json.loads(printed)
