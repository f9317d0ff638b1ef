"""What `lint` says of a place in a rulebook."""

import re
from collections.abc import Iterable
from typing import NamedTuple

NOTE, UNCOMPARED = "not-seen", "not-compared"
"""The kinds of remark that are no mistakes."""


class Remark(NamedTuple):
    kind: str
    place: str
    """`file:line`."""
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
    """An error's message, which begins with its place. One that has no line gets the first of `file`."""
    if match := re.match(r"(.*?:[0-9]+): (.*)", text, re.DOTALL):
        return Remark(kind, match[1], match[2])
    return Remark(kind, f"{file}:1", text.removeprefix(f"{file}: "))


def in_order(remarks: Iterable[Remark]) -> list[Remark]:
    """Each once, the mistakes first."""
    return sorted(dict.fromkeys(remarks), key=lambda one: (not one.mistake, one.file, one.line, one.message))
