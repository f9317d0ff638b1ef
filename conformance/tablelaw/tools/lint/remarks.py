"""The remarks that `lint` makes: mistakes and notes, each about one line of a rulebook."""

import re
from collections.abc import Iterable
from typing import NamedTuple

NOTE, UNCOMPARED = "not-seen", "not-compared"
"""The kinds of remark that are notes rather than mistakes."""


class Remark(NamedTuple):
    kind: str
    place: str
    """The location, as `file:line`."""
    message: str

    @property
    def mistake(self) -> bool:
        return self.kind not in (NOTE, UNCOMPARED)

    @property
    def file(self) -> str:
        return self.place.rpartition(":")[0]

    @property
    def line(self) -> int:
        return int(self.place.rpartition(":")[2])


def from_error(kind: str, text: str, file: object) -> Remark:
    """Make a remark from an error message. One that lacks a `file:line` prefix goes at line 1 of `file`."""
    if match := re.match(r"(.*?:[0-9]+): (.*)", text, re.DOTALL):
        return Remark(kind, match[1], match[2])
    return Remark(kind, f"{file}:1", text.removeprefix(f"{file}: "))


def in_order(remarks: Iterable[Remark]) -> list[Remark]:
    """Remove duplicate remarks, and sort the rest by location, with mistakes before notes."""
    return sorted(dict.fromkeys(remarks), key=lambda one: (not one.mistake, one.file, one.line, one.message))
