"""Preserve the comments in a list of known failures when the file is rewritten."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import yaml
from tablelaw_reference.tables import Table

from tablelaw.yaml_json import parse_yaml

EntryKey = tuple[str, str]
"""What a comment is attached to, as (id of a listed failure, YAML key). The id is empty for a top-level key,
and the key is empty for the failure's entry as a whole."""


def with_comments(new: str, old: str, renamed: Mapping[str, str]) -> str:
    """Copy each comment in `old` to the same key in `new`. A removed entry's comments move to the end."""
    rows, spots, unfinished = new.split("\n")[:-1], _spots(new), _unfinished_lines(new)
    # A key in the middle of a line, as `note` in `- {id: a, note: b}`, cannot have its own comment. It is
    # left out here, so that its comment goes to the entry as a whole.
    lines = {spot: line for line, spot in spots if rows[line - 1].lstrip().startswith(spot[1])}
    above, beside = defaultdict[int, list[str]](list), defaultdict[int, list[str]](list)
    orphans, last = defaultdict(list), []
    for comment, spot, own_line in _placed(old):
        if spot is None:
            last.append(comment)
            continue
        id = spot[0] if (spot[0], "") in lines else renamed.get(spot[0], spot[0])
        line = lines.get((id, spot[1])) or lines.get((id, ""))
        if line is None:
            orphans[id].append(comment)
        else:
            (above if own_line or line in unfinished else beside)[line].append(comment)
    written = []
    for line, row in enumerate(rows, 1):
        indent = row.removesuffix(row.lstrip())
        written += [*(indent + comment for comment in above[line]), "  ".join([row, *beside[line]])]
    for id, comments in orphans.items():
        last += [f"# On {id!r}, which is no longer listed:", *comments]
    return "\n".join([*written, *last, ""])


def _placed(text: str) -> Iterator[tuple[str, EntryKey | None, bool]]:
    """Yield each comment, the key or entry that it belongs to, and whether it is on a line of its own."""
    spots = _spots(text)
    for line, (row, bare) in enumerate(zip(text.split("\n"), _without_scalars(text), strict=True), 1):
        if (at := bare.find("#")) < 0:
            continue
        own_line = not row[:at].strip()
        if not spots:
            spot: EntryKey | None = ("", "format")
        elif own_line:
            spot = next((spot for start, spot in spots if start > line), None)
        else:
            spot = max((one for one in spots if one[0] <= line), key=lambda one: one[0], default=spots[0])[1]
        yield row[at:].rstrip(), spot, own_line


def _spots(text: str) -> list[tuple[int, EntryKey]]:
    """List the line of every key and entry, in file order, with each entry before its keys."""
    data, spots = parse_yaml(text, "the list"), []
    for name, entries in data.items() if data else ():
        spots.append((data.lines[name], ("", name.lower())))
        for at, entry in enumerate(entries or ()) if name.lower() == "failures" else ():
            keys = {key.lower(): key for key in entry} if isinstance(entry, Table) else {}
            id = (entry[keys["id"]] if keys else entry).strip()
            spots.append((entries.lines[at], (id, "")))
            spots += [(entry.lines[key], (id, lower)) for lower, key in keys.items()]
    return spots


def _scalars(text: str) -> list[Any]:
    # Tabs are replaced, because PyYAML's Python scanner allows them in fewer places than `parse_yaml` does.
    tokens = yaml.scan(text.replace("\t", " "), yaml.BaseLoader)
    return [token for token in tokens if isinstance(token, yaml.ScalarToken)]


def _unfinished_lines(text: str) -> set[int]:
    """Return the lines that end inside a value, where an appended comment would become part of the value."""
    return {line + 1 for one in _scalars(text) for line in range(one.start_mark.line, one.end_mark.line)}


def _without_scalars(text: str) -> list[str]:
    """Return the lines with every # inside a scalar blanked out, so that any # left is in a comment."""
    letters = list(text)
    for token in _scalars(text):
        start, end = token.start_mark.index, token.end_mark.index
        if token.style in ("|", ">"):
            start += len(text[start:end].partition("\n")[0])
        letters[start:end] = text[start:end].replace("#", " ")
    return "".join(letters).split("\n")
