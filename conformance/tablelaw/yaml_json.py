"""Read YAML and JSON, within size limits, into data that records its file and lines. Also write YAML."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import yaml
from tablelaw_reference import InputError
from tablelaw_reference.tables import Items, Table

from tablelaw.files import AnyPath, read_text

MAX_DEPTH = 64
MAX_VALUES = 1_000_000
MAX_ALIASED = 200_000
MAX_DIGITS = 100
TOO_DEEP = f"the nesting is deeper than the limit of {MAX_DEPTH} levels."


_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_WHOLE = r"[-+]?[0-9]++|0o[0-7]++|0x[0-9a-fA-F]++"
_REAL = r"[-+]?(\.[0-9]++|[0-9]++(\.[0-9]*+)?)([eE][-+]?[0-9]++)?|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)"
_TAB = "a tab cannot indent or separate YAML. Use spaces."
_REFUSED = {
    r"(?m)^ *+\t[ \t]*+\S": _TAB,
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]": "YAML allows no control character.",
}
_SLIPS = {
    rf"[\[{{]{{{MAX_DEPTH + 1}}}": f" The brackets go deeper than the limit of {MAX_DEPTH} levels.",
    "(?m)^```": " Remove the ``` lines of the Markdown fence.",
    "[:,-]\xa0": " The file has a no-break space where an ordinary one belongs.",
}
_JSON_SLIPS = {
    **_SLIPS,
    r"\A\s*+\Z": " The file is empty.",
    r"(?m)^ *+(//|/\*|#)": " JSON has no comments.",
    r",\s*+[\]}]": " JSON allows no comma before a closing bracket.",
}


def read_yaml(path: AnyPath) -> Any:
    return parse_yaml(read_text(path), str(path))


def read_json(path: AnyPath) -> Any:
    """Read a JSON file. Each object becomes a `Table`, a dict that here records its file but no lines."""

    def table(pairs: list[tuple[str, Any]]) -> Table:
        found = Table(pairs)
        found.place = str(path)
        if len(found) < len(pairs):
            [(twice, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise InputError(f"{found.place}: an object has the duplicate key {twice!r:.80}.")
        return found

    def refuse(word: str) -> None:
        raise json.JSONDecodeError(f"{word} is not a number", text, text.index(word))

    text = read_text(path)
    try:
        data = json.loads(text, object_pairs_hook=table, parse_constant=refuse)
    except json.JSONDecodeError as error:
        cause = f"{error.msg} (column {error.colno}).{_hint(text, _JSON_SLIPS)}"
        raise InputError(f"{path}:{error.lineno}: not valid JSON: {cause}") from None
    except ValueError:
        raise InputError(f"{path}: a number is longer than the limit of 4,300 digits.") from None
    except RecursionError:
        pass
    else:
        if not is_deeper(data, MAX_DEPTH):
            return data
    raise InputError(f"{path}: {TOO_DEEP}")


def is_deeper(data: Any, most: int) -> bool:
    if not isinstance(data, dict | list):
        return False
    inner = data.values() if isinstance(data, dict) else data
    return most == 0 or any(is_deeper(part, most - 1) for part in inner)


def mappings_in(data: Any) -> Iterator[Any]:
    """Every mapping in the data, at any depth, the outer ones first."""
    if isinstance(data, dict):
        yield data
    for inner in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from mappings_in(inner)


def plain(data: Any) -> Any:
    """Copy the data, turning each Table into a dict and each Items into a list."""
    if isinstance(data, dict):
        return {key: plain(value) for key, value in data.items()}
    return [plain(value) for value in data] if isinstance(data, list) else data


def _hint(text: str, slips: dict[str, str]) -> str:
    """A hint at the likely cause of a syntax error, for causes that the parser's message does not name."""
    return next((hint for slip, hint in slips.items() if re.search(slip, text)), "")


def parse_yaml(text: str, file: str) -> Any:
    """Parse one YAML document. Mappings become `Table` and lists become `Items`, which are a dict and a list
    that record their lines. An empty file gives None."""
    for pattern, cause in _REFUSED.items():
        if found := re.search(pattern, text):
            line = text.count("\n", 0, found.start()) + 1
            raise InputError(f"{file}:{line}: {cause}")
    if text.lstrip().startswith("{"):
        # JSON may have a line break before a colon, and PyYAML wants the colon on its key's line.
        text = re.sub(r'"( *+\n\s*+):', r'":\1', text)
    reader = _Reader(text, file)
    try:
        return reader.document()
    except yaml.MarkedYAMLError as error:
        rows, start = text.rstrip().split("\n"), error.context_mark
        line = min(error.problem_mark.line + 1 if error.problem_mark else reader.line, len(rows))
        since = f", {error.context} from line {start.line + 1}" if start else ""
        hint = _hint(text, _SLIPS)
        cause = _TAB if "\t" in rows[line - 1] else f"not valid YAML: {error.problem}{since}.{hint}"
        raise InputError(f"{file}:{line}: {cause}") from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise InputError(f"{file}:{reader.line}: {error}") from None


def _scalar(text: str) -> Any:
    """Parse an unquoted scalar. PyYAML's own loaders would read `no` as false and `010` as eight."""
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if not re.fullmatch(f"{_WHOLE}|{_REAL}", text):
        return text
    if len(text) > MAX_DIGITS:
        raise ValueError(f"the number is longer than the limit of {MAX_DIGITS} digits.")
    if re.fullmatch(_WHOLE, text):
        return int(text, 0 if text[:2] in ("0o", "0x") else 10)
    return float(text.replace(".", "") if text[-1].isalpha() else text)


class _Reader:
    """Builds data from parser events. PyYAML's own loaders lack line numbers, limits and duplicate checks."""

    def __init__(self, text: str, file: str) -> None:
        self.events: Iterator[Any] = iter(yaml.parse(text, _Parser))
        self.file, self.line = file, 1
        self.anchors: dict[str, tuple[Any, int, int] | None] = {}
        self.values = self.aliased = 0

    def next(self) -> Any:
        event = next(self.events)
        self.line = event.start_mark.line + 1
        return event

    def document(self) -> Any:
        self.next()
        if isinstance(self.next(), yaml.StreamEndEvent):
            return None
        data, _ = self.value(self.next(), 0)
        self.next()
        if not isinstance(self.next(), yaml.StreamEndEvent):
            raise ValueError("a second document starts here. A file holds one.")
        return data

    def value(self, event: Any, depth: int) -> tuple[Any, int]:
        """Read the value that starts with this event. Return it and its depth of nesting."""
        before = self.values
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), depth)
        if event.tag:
            raise ValueError(f"tags such as {event.tag!r:.80} are not allowed. Put text with a ! in quotes.")
        if isinstance(event, yaml.ScalarEvent):
            if event.value == "<<" and not event.style:
                raise ValueError("merge keys (<<) are not read. Write the entries out.")
            self.count(1, depth)
            # Towards the limits, an alias to a string counts as one more value for each 100 characters, since
            # each alias may be expanded in full. Lowering `before` adds these to the anchor's size.
            data, height = event.value if event.style else _scalar(event.value), 0
            before -= len(event.value) // 100
        else:
            self.count(1, depth + 1)
            self.anchors[event.anchor] = None
            data, height = self.collection(
                Table() if isinstance(event, yaml.MappingStartEvent) else Items(), depth + 1
            )
        self.anchors[event.anchor] = data, self.values - before, height
        return data, height

    def collection(self, data: Table | Items, depth: int) -> tuple[Any, int]:
        data.place, data.lines, height = f"{self.file}:{self.line}", {}, 0
        while not isinstance(event := self.next(), yaml.CollectionEndEvent):
            line = self.line
            if isinstance(data, Items):
                data.lines[len(data)] = line
                item, inner = self.value(event, depth)
                data.append(item)
            else:
                key = self.key(data, event, depth)
                data.lines[key] = line
                data[key], inner = self.value(self.next(), depth)
            height = max(height, inner)
        return data, height + 1

    def key(self, table: Table, event: Any, depth: int) -> Any:
        key, height = self.value(event, depth)
        if height:
            raise ValueError("a key must be a word or a number. Put text with brackets in quotes.")
        for twin in (key, str(key), int(key) if re.fullmatch("0|-?[1-9][0-9]{0,99}", str(key)) else key):
            if twin in table:
                raise ValueError(f"duplicate key {key!r:.80}; the first is at {table.where(twin)}.")
        return key

    def alias(self, anchor: str, depth: int) -> tuple[Any, int]:
        if anchor not in self.anchors:
            raise ValueError(f"the alias *{anchor} has no anchor &{anchor} before it.")
        if not (anchored := self.anchors[anchor]):
            raise ValueError(f"the alias *{anchor} is recursive: it stands inside its own anchor.")
        data, size, height = anchored
        self.aliased += size
        if self.aliased > MAX_ALIASED:
            raise ValueError(f"aliases expand to more than the limit of {MAX_ALIASED:,} values.")
        self.count(size, depth + height)
        return data, height

    def count(self, values: int, depth: int) -> None:
        self.values += values
        if self.values > MAX_VALUES:
            raise ValueError(f"the file has more than the limit of {MAX_VALUES:,} values.")
        if depth > MAX_DEPTH:
            raise ValueError(TOO_DEEP)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def text(self, data: str) -> yaml.Node:
        # YAML cannot represent a lone surrogate.
        data = data.encode("utf-8", "backslashreplace").decode()
        mistakable = (
            data.lower() in _WORDS or re.fullmatch(f"{_WHOLE}|{_REAL}", data) or not data.isprintable()
        )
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
    """Write readable YAML that keeps the order of the keys, and that `parse_yaml` reads back unchanged."""
    stream = io.StringIO()
    dumper = _Dumper(stream, allow_unicode=True, sort_keys=False, width=100)
    node = dumper.represent_data(data)
    if isinstance(node, yaml.MappingNode):
        node.flow_style = False
    dumper.open()
    dumper.serialize(node)
    dumper.close()
    return stream.getvalue()
