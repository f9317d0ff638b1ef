"""Parse the text of an expression into a Python syntax tree."""

import ast
import keyword
import re
import warnings
from functools import lru_cache

MAX_TEXT = 4_000
MAX_NUMBER = 10**18

_OURS = {"and", "or", "not", "in", "is", "if", "else", "for", "True", "False", "None"}
# A rulebook may use a Python keyword such as `from` as a name, so keywords get a suffix before parsing.
_KEYWORD = (
    rf"\b(?:{'|'.join(word for word in keyword.kwlist if word not in _OURS)})\b"
    rf"|(?:(?<=\.)|(?<=can\())(?:{'|'.join(sorted(_OURS))})\b"
)
_DISGUISE = "__keyword"


class Mistake(Exception):
    """An error in an expression. The caller adds the file and line."""


@lru_cache(maxsize=4096)
def parse(text: str) -> ast.expr:
    if len(text) > MAX_TEXT:
        raise Mistake(f"an expression has at most {MAX_TEXT:,} characters")
    if not re.sub("#.*", "", text).strip():
        raise Mistake("it is empty")
    disguised = re.sub(_KEYWORD, rf"\g<0>{_DISGUISE}", text)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # Brackets let the text span lines. `(...)` alone would accept `a) + (b`, so try `[...]` too.
            ast.parse(f"[\n{disguised}\n]")
            [statement] = ast.parse(f"(\n{disguised}\n)").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = str(getattr(error, "msg", "nested too deeply")).partition(" on line ")[0]
        raise Mistake(f"it is no expression ({cause})") from None
    assert isinstance(statement, ast.Expr)
    for node in ast.walk(statement):
        match node:
            case ast.Name(id=name):
                node.id = name.removesuffix(_DISGUISE)
            case ast.Attribute(attr=name):
                node.attr = name.removesuffix(_DISGUISE)
            case ast.Constant(value=str() as value):
                node.value = value.replace(_DISGUISE, "")
            case ast.Constant(value=int() as value) if value > MAX_NUMBER:
                raise Mistake(f"a number is over {MAX_NUMBER:,}")
    return statement.value


def loop_names(loop: ast.comprehension) -> list[str]:
    targets = loop.target.elts if isinstance(loop.target, ast.Tuple) else [loop.target]
    names = list(dict.fromkeys(target.id for target in targets if isinstance(target, ast.Name)))
    if not names or len(names) != len(targets) or loop.is_async:
        raise Mistake("a `for` takes one name, or several different ones")
    return names
