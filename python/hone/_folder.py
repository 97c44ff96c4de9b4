"""The folder that a project is left in. Only files that this package wrote are ever replaced."""

import fcntl
import itertools
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ._arguments import Array

Files = Mapping[str, str | Array]

_RECORD = ".written.json"


def _stamp(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


class Folder:
    def __init__(self, path: Path, record: TextIO) -> None:
        self.path, self._record = path, record
        record.seek(0)
        self._written: dict[str, list[int]] = json.loads(record.read() or "{}")

    def _is_ours(self, name: str) -> bool:
        path = self.path / name
        return path.is_file() and self._written.get(name) == _stamp(path)

    def can_take(self, files: Files) -> bool:
        names = {*files, *self._written}
        return all(self._is_ours(name) or not (self.path / name).exists() for name in names)

    def clear(self) -> None:
        for name in self._written:
            path = self.path / name
            if self._is_ours(name) and path.resolve().is_relative_to(self.path):
                path.unlink()
        self._written = {}

    def write(self, files: Files) -> None:
        try:
            for name, content in files.items():
                path = self.path / name
                path.parent.mkdir(exist_ok=True)
                try:
                    path.write_bytes(content.encode() if isinstance(content, str) else content.data)
                finally:  # half a file is ours too
                    if path.exists():
                        self._written[name] = _stamp(path)
        finally:
            self._record.truncate(0)
            json.dump(self._written, self._record)
            self._record.flush()


@contextmanager
def claim(wanted: Path, files: Files) -> Iterator[Folder]:
    """Fills `wanted`, or `wanted-2` and so on if that is in use or someone has edited it."""
    wanted = wanted.resolve()
    for number in itertools.count(1):
        path = wanted if number == 1 else wanted.with_name(f"{wanted.name}-{number}")
        if path.is_file():
            continue
        path.mkdir(parents=True, exist_ok=True)
        with (path / _RECORD).open("a+") as record:
            try:
                fcntl.flock(record, fcntl.LOCK_EX | fcntl.LOCK_NB)
                folder = Folder(path, record)
            except (BlockingIOError, json.JSONDecodeError):
                continue
            if folder.can_take(files):
                folder.clear()
                folder.write(files)
                yield folder
                return
