"""An append-only list that can be iterated, and that can keep most of its items in a temporary file."""

import os
import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from math import inf
from typing import IO, Generic, TypeVar

T = TypeVar("T")


class Spool(Generic[T]):
    """Keeps at most `batch` items in memory, and pickles each full batch to a temporary file."""

    def __init__(self, items: Iterable[T] = (), batch: float = inf) -> None:
        self._batch, self._count = batch, 0
        self._latest: list[T] = []
        self._file: IO[bytes] | None = None
        for item in items:
            self.append(item)

    def append(self, item: T) -> None:
        self._latest.append(item)
        self._count += 1
        if len(self._latest) >= self._batch:
            if self._file is None:
                self._file = tempfile.TemporaryFile()  # noqa: SIM115
                weakref.finalize(self, self._file.close)
            self._file.seek(0, os.SEEK_END)
            pickle.dump(self._latest, self._file)
            self._latest = []

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[T]:
        left, offset = self._count - len(self._latest), 0
        while left and self._file:
            self._file.seek(offset)
            items = pickle.load(self._file)
            left, offset = left - len(items), self._file.tell()
            yield from items
        yield from self._latest
