"""YAML and JSON text to data that knows its lines, within limits, and data to YAML."""

import io
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import yaml

from .errors import InputError

MAX_DEPTH = 64
MAX_VALUES = 1_000_000
MAX_ALIASED = 200_000
MAX_DIGITS = 100

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Table(dict[Any, Any]):
    """A mapping that knows the file and line of each entry."""

    place = ""
    _lines: dict[Any, int] | None = None

    def where(self, key: object) -> str:
        return _moved(self.place, self._lines, key)


class Items(list[Any]):
    """A sequence that knows the file and line of each entry."""

    place = ""
    _lines: dict[Any, int] | None = None

    def where(self, index: object) -> str:
        return _moved(self.place, self._lines, index)


def _moved(place: str, lines: dict[Any, int] | None, key: object) -> str:
    return f"{place.rpartition(':')[0]}:{lines[key]}" if lines and key in lines else place


def plain(data: Any) -> Any:
    """A copy of the data in ordinary dicts and lists."""
    if isinstance(data, dict):
        return {key: plain(value) for key, value in data.items()}
    if isinstance(data, list):
        return [plain(value) for value in data]
    return data


_NO_KEY = object()


@dataclass(slots=True)
class _Open:
    """A collection that is still being read."""

    data: Table | Items
    line: int
    anchor: str | None
    values_before: int
    height: int = 1
    key: Any = _NO_KEY


class _Builder:
    """Makes Tables and Items from a parser's events, with no recursion, and keeps the limits."""

    def __init__(self, place: str) -> None:
        self.path = place
        self.line = 1
        self.result: Any = None
        self.stack: list[_Open] = []
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.values = 0
        self.aliased = 0

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.path}:{self.line}: {cause}")

    def scalar(self, value: Any, anchor: str | None = None) -> None:
        if anchor:
            # A long text weighs more, since each alias to it may be written out in full.
            self.anchors[anchor] = value, 1 + len(str(value)) // 100, 0
        self.add(value, 1, 0)

    def begin(self, data: Table | Items, anchor: str | None = None) -> None:
        data.place = f"{self.path}:{self.line}"
        self.add(data, 1, 1)
        self.stack.append(_Open(data, self.line, anchor, self.values - 1))

    def end(self) -> None:
        done = self.stack.pop()
        if done.anchor:
            self.anchors[done.anchor] = done.data, self.values - done.values_before, done.height
        if self.stack:
            self.stack[-1].height = max(self.stack[-1].height, done.height + 1)

    def alias(self, anchor: str) -> None:
        if any(outer.anchor == anchor for outer in self.stack):
            raise self.error(f"the alias *{anchor} is recursive: it stands inside its own anchor.")
        if anchor not in self.anchors:
            raise self.error(f"the alias *{anchor} has no anchor &{anchor} before it.")
        value, size, height = self.anchors[anchor]
        self.aliased += size
        if self.aliased > MAX_ALIASED:
            raise self.error(f"aliases expand to more than the limit of {MAX_ALIASED:,} values.")
        self.add(value, size, height)

    def add(self, value: Any, size: int, height: int) -> None:
        self.values += size
        if self.values > MAX_VALUES:
            raise self.error(f"the file has more than the limit of {MAX_VALUES:,} values.")
        if len(self.stack) + height > MAX_DEPTH:
            raise self.error(f"the nesting is deeper than the limit of {MAX_DEPTH} levels.")
        if not self.stack:
            self.result = value
            return
        outer = self.stack[-1]
        data = outer.data
        if height >= outer.height:
            outer.height = height + 1
        if isinstance(data, Items):
            entry = len(data)
            data.append(value)
        elif outer.key is _NO_KEY:
            self.check_key(data, value)
            entry = outer.key = value
        else:
            data[outer.key], outer.key = value, _NO_KEY
            return
        if self.line != outer.line:
            if data._lines is None:
                data._lines = {}
            data._lines[entry] = self.line

    def check_key(self, table: Table, key: Any) -> None:
        if isinstance(key, list | dict):
            raise self.error("a key must be a word or a number. Put text with brackets in quotes.")
        spelt_otherwise = int(key) if isinstance(key, str) and _WHOLE.fullmatch(key) else str(key)
        for twin in (key, spelt_otherwise):
            if twin in table:
                raise self.error(f"duplicate key {key!r:.80}; the first is at {table.where(twin)}.")

    def typed(self, text: str) -> Any:
        try:
            return _typed(text)
        except ValueError as error:
            raise self.error(str(error)) from None


_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,99}")
_NUMBER = re.compile(
    r"(?P<decimal>[-+]?[0-9]++)|(?P<prefixed>0o[0-7]++|0x[0-9a-fA-F]++)"
    r"|(?P<real>[-+]?(?:\.[0-9]++|[0-9]++(?:\.[0-9]*+)?)(?:[eE][-+]?[0-9]++)?)"
    r"|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)"
)


def _typed(text: str) -> Any:
    """An unquoted scalar under YAML 1.2's core schema."""
    if len(text) < 6 and text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if not (number := _NUMBER.fullmatch(text)):
        return text
    if len(text) > MAX_DIGITS:
        raise ValueError(f"the number is longer than the limit of {MAX_DIGITS} digits.")
    if number["decimal"] or number["prefixed"]:
        return int(text, 10 if number["decimal"] else 0)
    return float(text if number["real"] else text.replace(".", ""))


_TAB = "a tab cannot indent or separate YAML. Use spaces."
_INDENTING_TAB = re.compile(r"^ *+\t[ \t]*+\S", re.MULTILINE)
_CONTROL = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_YAML_SLIPS = {
    "^```": "Remove the ``` lines of the Markdown fence.",
    "[:,-]\xa0": "The file has a no-break space where an ordinary one belongs.",
}
_JSON_SLIPS = {
    **_YAML_SLIPS,
    r"\A\s*+\Z": "The file is empty.",
    r"^ *+(//|/\*|#)": "JSON has no comments.",
    r",\s*+[\]}]": "JSON allows no comma before a closing bracket.",
}


def _hint(text: str, slips: dict[str, str]) -> str:
    """The likely cause of a syntax error, where the parser's own words would not name it."""
    return next((f" {hint}" for slip, hint in slips.items() if re.search(slip, text, re.MULTILINE)), "")


def parse_yaml(text: str, place: str) -> Any:
    """One YAML document, with YAML 1.2's scalars, as Tables and Items. An empty file gives None."""
    builder = _Builder(place)
    for pattern, cause in ((_INDENTING_TAB, _TAB), (_CONTROL, "a control character is not allowed in YAML.")):
        if found := pattern.search(text):
            builder.line = text.count("\n", 0, found.start()) + 1
            raise builder.error(cause)
    try:
        events: Iterable[Any] = yaml.parse(text, _Parser)
        for event in events:
            builder.line = event.start_mark.line + 1
            _take(event, builder)
    except yaml.MarkedYAMLError as error:
        rows = text.rstrip().split("\n")
        if mark := error.problem_mark:
            builder.line = mark.line + 1
        builder.line = min(builder.line, len(rows))
        if "\t" in rows[builder.line - 1]:
            raise builder.error(_TAB) from None
        start = error.context_mark
        since = f", {error.context} from line {start.line + 1}" if start else ""
        raise builder.error(f"not valid YAML: {error.problem}{since}.{_hint(text, _YAML_SLIPS)}") from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise builder.error(f"not valid YAML: {error}.") from None
    return builder.result


def _take(event: Any, builder: _Builder) -> None:
    if getattr(event, "tag", None):
        raise builder.error(f"tags such as {event.tag!r:.80} are not allowed. Put text with a ! in quotes.")
    if isinstance(event, yaml.ScalarEvent):
        if event.value == "<<" and not event.style:
            raise builder.error("merge keys (<<) are not part of YAML 1.2. Write the entries out.")
        builder.scalar(event.value if event.style else builder.typed(event.value), event.anchor)
    elif isinstance(event, yaml.CollectionStartEvent):
        builder.begin(Table() if isinstance(event, yaml.MappingStartEvent) else Items(), event.anchor)
    elif isinstance(event, yaml.CollectionEndEvent):
        builder.end()
    elif isinstance(event, yaml.AliasEvent):
        builder.alias(str(event.anchor))
    elif isinstance(event, yaml.DocumentStartEvent) and builder.values:
        raise builder.error("a second document starts here. A file holds one.")


_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}\n]|[^\s\[\]{},:"]++')


def parse_json(text: str, place: str) -> Any:
    """One JSON value, as Tables and Items."""
    builder = _Builder(place)
    try:
        # This pass checks the syntax alone; the next keeps the lines and limits, which json cannot.
        json.loads(text, parse_int=len, object_pairs_hook=len)
    except json.JSONDecodeError as error:
        builder.line, hint = error.lineno, _hint(text, _JSON_SLIPS)
        raise builder.error(f"not valid JSON: {error.msg} (column {error.colno}).{hint}") from None
    except RecursionError:
        pass
    for found in _JSON_TOKEN.finditer(text):
        token = found[0]
        if token == "\n":
            builder.line += 1
        elif token in ("[", "{"):
            builder.begin(Table() if token == "{" else Items())
        elif token in ("]", "}"):
            builder.end()
        elif token in ("NaN", "Infinity", "-Infinity"):
            raise builder.error(f"not valid JSON: {token} is not a number.")
        else:
            builder.scalar(json.loads(token) if token[0] == '"' else builder.typed(token))
    return builder.result


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def text(self, data: str) -> yaml.Node:
        # A lone surrogate has no spelling in YAML.
        data = data.encode("utf-8", "backslashreplace").decode()
        mistakable = data.lower() in _WORDS or _NUMBER.fullmatch(data) or not data.isprintable()
        return self.represent_scalar("tag:yaml.org,2002:str", data, '"' if mistakable else None)

    def sequence(self, data: Any) -> yaml.Node:
        words = not any(isinstance(item, dict | list | tuple) or " " in str(item) for item in data)
        flow = words or (_is_small(data) and not any(isinstance(item, dict) for item in data))
        return self.represent_sequence("tag:yaml.org,2002:seq", data, flow)

    def mapping(self, data: Any) -> yaml.Node:
        return self.represent_mapping("tag:yaml.org,2002:map", data, _is_small(data))


def _is_small(data: Any) -> bool:
    return len(data) < 30 and len(repr(data)) <= 100


_Dumper.add_multi_representer(str, _Dumper.text)
_Dumper.add_representer(str, _Dumper.text)
_Dumper.add_multi_representer(dict, _Dumper.mapping)
_Dumper.add_representer(dict, _Dumper.mapping)
for _kind in (list, tuple):
    _Dumper.add_multi_representer(_kind, _Dumper.sequence)
    _Dumper.add_representer(_kind, _Dumper.sequence)


def dump_yaml(data: Any) -> str:
    """Readable YAML, with the keys in order, that parse_yaml reads back equal."""
    stream = io.StringIO()
    dumper = _Dumper(stream, allow_unicode=True, sort_keys=False, width=100)
    node = dumper.represent_data(data)
    if isinstance(node, yaml.MappingNode):
        node.flow_style = False
    dumper.open()
    dumper.serialize(node)
    dumper.close()
    return stream.getvalue()
