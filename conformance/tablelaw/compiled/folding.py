"""Combine fragments of Python source, with constant folding."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from types import CodeType
from typing import Any

from tablelaw_reference.model import Field
from tablelaw_reference.sizes import OverLimit, size
from tablelaw_reference.syntax import Mistake

from tablelaw.compiled import functions

MAX_SOURCE = 200_000
"""The limit on the characters of one compiled expression, with its named expressions expanded."""
MAX_FOLDING = 3_000_000
"""The limit on the items that constant folding may process. Past it, constants are evaluated at run time."""

_VARIES = object()


@dataclass(frozen=True)
class Code:
    """A fragment of Python source, and what is known about its value at compile time."""

    text: str
    uses: frozenset[str] = frozenset()
    """The local variables that the code reads. `s` is the state, and `O` the options that are not fixed."""
    value: Any = _VARIES
    seat: bool = False
    """Whether the code stands for a player, as `me` does. `text` is then that player's number."""
    field: Field | None = None
    path: tuple["Code", ...] = ()
    """Where the value is in the state, if it is all or part of the zone or variable `field`. For example,
    the path of `s[3][i]` is the code for `3` and the code for `i`."""
    lying: bool = False
    """Whether the value is a zone, a part of a zone, or a zone's top card."""
    flat: bool = False
    """Whether the value is known to be a list that contains no list and no long string."""
    single: bool = False
    """Whether the value is known not to be a list."""
    among: tuple[Any, ...] = ()
    """Every value that the code can have, if the rulebook lists them."""

    @property
    def constant(self) -> bool:
        return self.value is not _VARIES


Scope = Mapping[str, Code]


def local(name: str) -> Code:
    return Code(name, frozenset([name]))


class Folder:
    """Builds Code that runs with the globals `namespace`, and folds constants. `budget` limits the total size
    of what is compiled, in the units that `charge` counts (about one for each syntax node or line)."""

    def __init__(self, namespace: dict[str, Any], budget: float = inf) -> None:
        self.namespace, self._budget, self._size = namespace, budget, 0
        self._serial = self._folded = 0

    def charge(self, terms: int) -> None:
        self._size += terms
        if self._size > self._budget:
            raise Mistake(f"the rulebook has over {self._budget:,} terms once its names are written out")

    def fresh(self) -> Code:
        self._serial += 1
        return local(f"v{self._serial}")

    def literal(self, value: Any) -> Code:
        if value is None or isinstance(value, int | str):
            text = f"({value!r})" if isinstance(value, int) and value < 0 else repr(value)
            return Code(text, value=value, single=True)
        name = self.fresh().text
        self.namespace[name] = value
        self.charge(len(value) // 20)
        return Code(name, value=value, flat=isinstance(value, tuple) and self._measured(value) == len(value))

    def join(self, template: str, *parts: Code, binds: frozenset[str] = frozenset()) -> Code:
        """Fill a template with code fragments, and fold the result to a constant if it reads no variable."""
        code = Code(
            template.format(*(p.text for p in parts)), frozenset().union(*(p.uses for p in parts)) - binds
        )
        if len(code.text) > MAX_SOURCE:
            raise Mistake("it is too long once its names are written out")
        self.charge(len(code.text) // 1000)
        if code.uses or self._folded > MAX_FOLDING:
            return code
        meter = self.namespace["meter"]
        meter[0] = functions.MAX_WORK
        try:
            value = eval(compiled(code.text, "<constant>", "eval"), self.namespace)
        except OverLimit:
            raise
        except Exception:
            # This is not an error yet, since the code may never run. If it does, the error names its row.
            return code
        finally:
            self._folded += functions.MAX_WORK - meter[0]
        return self.literal(functions.named(value))

    def weighed(self, code: Code) -> Code:
        """Wrap code so that the size of its value counts toward MAX_WORK. Use this for the operand of an
        operation that goes through all its items, such as `in` or `sorted`."""
        if code.constant and self._measured(code.value) < 40:
            return code
        flat = code.flat or (code.field and code.field.shape in ("pile", "bag"))
        return Code(f"{'spend' if flat else 'weigh'}({code.text})", code.uses)

    def _measured(self, value: Any) -> int:
        items = size(value)
        self.charge(items // 200)
        return items


def compiled(source: str, name: str, mode: str) -> CodeType:
    # Python warns about code that must fail, such as 1[0]. If that code runs, the error names its row.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return compile(source, name, mode, dont_inherit=True)


def weight(characters: int) -> int:
    """Return how much one loop iteration counts toward MAX_WORK, from the length of the loop's body."""
    return 1 + characters // 500
