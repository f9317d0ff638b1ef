"""A whole number for each of many readings at once."""

from collections.abc import Iterator


class Scores:
    """Bit `i` of `planes[k]` is bit `k` of the number of reading `i`, so one operation adds to them all."""

    def __init__(self) -> None:
        self.planes: list[int] = []

    def add(self, number: int, mask: int) -> None:
        carry = 0
        for at in range(max(len(self.planes), number.bit_length()) + 1):
            ours = mask if number >> at & 1 else 0
            if not (carry or number >> at):
                return
            if at == len(self.planes):
                self.planes.append(0)
            plane = self.planes[at]
            self.planes[at], carry = plane ^ ours ^ carry, (plane & ours) | (carry & (plane ^ ours))

    def least(self, mask: int) -> tuple[int, int]:
        """The lowest number among some readings, and all those that have it."""
        number = 0
        for plane in reversed(self.planes):
            lower = mask & ~plane
            number, mask = 2 * number + (not lower), lower or mask
        return number, mask

    def rounded(self, mask: int, digits: int) -> Iterator[tuple[int, int]]:
        """Each number cut to its leading binary digits, with the readings that have it."""
        groups = [(0, mask)]
        for at, plane in reversed(list(enumerate(self.planes))):
            yield from (group for group in groups if group[0] >> (at + digits))
            groups = [
                (number + bit, part)
                for number, some in groups
                if not number >> (at + digits)
                for bit, part in ((0, some & ~plane), (1 << at, some & plane))
                if part
            ]
        yield from groups
