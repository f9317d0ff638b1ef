"""Put pieces of Python source together, and work out at once what cannot change."""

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
"""Characters of one expression, with its named expressions written out."""
MAX_FOLDING = 3_000_000
"""Items that are worked through while compiling. After that, constants are worked out where they stand."""

_VARIES = object()


@dataclass(frozen=True)
class Code:
    """Python source, and what is known of it before it runs."""

    text: str
    uses: frozenset[str] = frozenset()
    """The locals that it reads. `s` is the state and `O` the options that are not fixed."""
    value: Any = _VARIES
    seat: bool = False
    """It stands for a player's side of the table, and its text is that player's number."""
    field: Field | None = None
    path: tuple["Code", ...] = ()
    """With `field`: the slot, then the indexes within it."""
    lying: bool = False
    """It is a zone, a part of one, or the top of one."""
    flat: bool = False
    """It is a list with no list or long text in it."""
    single: bool = False
    """It is no list."""
    among: tuple[Any, ...] = ()
    """Every value that it can have, where a table lists them."""

    @property
    def constant(self) -> bool:
        return self.value is not _VARIES


Scope = Mapping[str, Code]


def local(name: str) -> Code:
    return Code(name, frozenset([name]))


class Folder:
    """Makes Code for one namespace. `budget` bounds all that it makes, in terms of expressions."""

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
        """Fill a template, and work out the value now if nothing in it can change."""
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
            # It may stand behind a guard. If it is ever reached, the error names its row.
            return code
        finally:
            self._folded += functions.MAX_WORK - meter[0]
        return self.literal(functions.named(value))

    def weighed(self, code: Code) -> Code:
        """The same value, paid for by its size, for an operation that may read all of it."""
        if code.constant and self._measured(code.value) < 40:
            return code
        flat = code.flat or (code.field and code.field.shape in ("pile", "bag"))
        return Code(f"{'spend' if flat else 'weigh'}({code.text})", code.uses)

    def _measured(self, value: Any) -> int:
        items = size(value)
        self.charge(items // 200)
        return items


def compiled(source: str, name: str, mode: str) -> CodeType:
    # Python warns of what can only fail, such as 1[0]. If that is reached, the error names its row.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return compile(source, name, mode, dont_inherit=True)


def weight(characters: int) -> int:
    """What one turn of a loop costs on the meter, by the length of its body."""
    return 1 + characters // 500
