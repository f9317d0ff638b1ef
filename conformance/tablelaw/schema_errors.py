"""Checks data against a JSON schema, and says in plain words what is wrong and where.

jsonschema finds the errors, but this module words them. jsonschema's messages repeat the whole value, and
for `anyOf` or `oneOf` they say only that no branch fits.
"""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from tablelaw_reference.errors import InputError, suggestion
from tablelaw_reference.tables import Items, Table

from tablelaw.files import AnyPath
from tablelaw.yaml_json import mappings_in, plain, read_json

if TYPE_CHECKING:
    from jsonschema import ValidationError

_TYPES = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "null",
    "number": "a number",
    "object": "a mapping",
    "string": "text",
}
_BOUNDS = {
    "minimum": "at least {}",
    "maximum": "at most {}",
    "exclusiveMinimum": "more than {}",
    "exclusiveMaximum": "less than {}",
    "minItems": "a list of at least {}",
    "maxItems": "a list of at most {}",
    "minProperties": "a mapping of at least {}",
    "maxProperties": "a mapping of at most {}",
    "minLength": "text of length at least {}",
    "maxLength": "text of length at most {}",
    "pattern": "text that matches {}",
}

Steps = list[str | int]


def validate(data: Any, name: str, place: str) -> None:
    """Raise InputError unless `data` fits the named schema. Cite `place` if `data` has no line numbers."""
    if not (found := _mismatch(data, _packaged(name))):
        return
    steps, cause, key = found
    place = getattr(data, "place", "") or place
    for step in steps if key is None else [*steps, key]:
        if isinstance(data, dict):
            step = next(actual for actual in data if str(actual) == step)
        if isinstance(data, Table | Items):
            place = data.where(step) or place
        data = data[step]
    at = f"{_path(steps).removeprefix('.')}: " if steps else ""
    raise InputError(f"{place}: {at}{cause}")


@cache
def keys_of(name: str) -> list[str]:
    """Every key that the named schema describes, at any depth."""
    return [key for part in mappings_in(_packaged(name)) for key in part.get("properties", ())]


def problem(data: Any, schema: Mapping[str, Any]) -> str | None:
    """The JSON path of a mistake and what was expected there, or None if the data fits."""
    found = _mismatch(data, schema)
    return f"${_path(found[0])}: {found[1]}" if found else None


def read_schema(path: AnyPath) -> Table:
    """Read a rulebook's JSON schema, and check that it is valid. The default draft is 2020-12."""
    from jsonschema import SchemaError

    schema = read_json(path)
    if not isinstance(schema, Table):
        raise InputError(f"{path}: a schema is a JSON object")
    try:
        _validator(schema).check_schema(plain(schema))
    except SchemaError as error:
        if isinstance(error.cause, re.error):
            raise _bad_pattern(str(path), error.cause) from None
        raise InputError(f"{path}: this is no JSON schema: {error.json_path}: {error.message:.200}") from None
    return schema


def _validator(schema: Mapping[str, Any]) -> Any:
    # jsonschema is imported here because it is slow to import, and many commands never need it.
    from jsonschema.validators import Draft202012Validator, validator_for

    named = isinstance(schema.get("$schema"), str)
    return validator_for(schema, Draft202012Validator) if named else Draft202012Validator


def _bad_pattern(place: str, error: re.error) -> InputError:
    return InputError(f"{place}: the pattern {_shown(error.pattern)} is not one that Python reads: {error}.")


@cache
def _packaged(name: str) -> Any:
    return json.loads((files("tablelaw_spec") / "schemas" / f"{name}.schema.json").read_text("utf-8"))


def _mismatch(data: Any, schema: Mapping[str, Any]) -> tuple[Steps, str, str | None] | None:
    """Return the most useful error as (path, message, unknown key or None). Return None if the data fits."""
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    place = getattr(schema, "place", "") or "schema"
    try:
        # With an empty registry, a $ref in an untrusted schema is never fetched.
        errors = list(_validator(schema)(schema, registry=Registry()).iter_errors(_text_keys(data)))
    except Unresolvable as error:
        raise InputError(f"{place}: The schema refers to {error.ref!r}, which is not in it.") from None
    except re.error as error:
        raise _bad_pattern(place, error) from None
    except RecursionError:
        return [], "the nesting is too deep to check.", None
    if not errors:
        return None
    error_found = _most_useful(errors)
    key = next(iter(_unknown_keys(error_found)), None)
    return list(error_found.absolute_path), _cause(error_found), key


def _text_keys(data: Any) -> Any:
    if isinstance(data, dict):
        return {str(key): _text_keys(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_text_keys(value) for value in data]
    return data


def _most_useful(errors: list["ValidationError"]) -> "ValidationError":
    # A misspelt key gives both an unknown key and a missing key. The unknown key is the one to report.
    error = min(errors, key=lambda one: (one.validator != "additionalProperties", bool(one.context)))
    meant = [branch for branch in _branches(error) if not any(map(_rules_out, branch))]
    if not meant or (len(meant) > 1 and all(_lacks_key(one) for branch in meant for one in branch)):
        return error
    return _most_useful(min(meant, key=lambda branch: (any(map(_lacks_key, branch)), len(branch))))


def _branches(error: "ValidationError") -> list[list["ValidationError"]]:
    branches: dict[object, list[ValidationError]] = {}
    for inner in error.context or ():
        branches.setdefault(next(iter(inner.relative_schema_path), None), []).append(inner)
    return list(branches.values())


def _rules_out(error: "ValidationError") -> bool:
    """Whether the error shows that the author did not intend this branch of an `anyOf` or `oneOf`."""
    if not error.relative_path:
        return error.validator in ("type", "const", "enum", "pattern")
    return len(error.relative_path) == 1 and error.validator == "const"


def _lacks_key(error: "ValidationError") -> bool:
    return error.validator == "required" and not error.relative_path


def _unknown_keys(error: Any) -> list[str]:
    if error.validator != "additionalProperties":
        return []
    known, patterns = error.schema.get("properties", {}), error.schema.get("patternProperties", {})
    return [
        key for key in error.instance if key not in known and not any(re.search(p, key) for p in patterns)
    ]


def _cause(error: Any) -> str:
    if unknown := _unknown_keys(error):
        return (
            f"unknown key {_shown(unknown[0])}.{suggestion(unknown[0], error.schema.get('properties', {}))}"
        )
    if error.validator == "required":
        return f"the key {_shown(_missing(error))} is missing."
    if error.context:
        reasons = [min(branch, key=lambda one: not _rules_out(one)) for branch in _branches(error)]
        if all(map(_lacks_key, reasons)):
            return f"the key {_either(_shown(_missing(one)) for one in reasons)} is missing."
        first = reasons[0]
        if first.relative_path and all(one.relative_path == first.relative_path for one in reasons):
            wanted = _either(_expected(one) or "something else" for one in reasons)
            return f"expected {_shown(first.relative_path[0])} to be {wanted}, got {_shown(first.instance)}."
    if not (expected := _expected(error)):
        return f"{error.message:.200}."
    hint = ""
    if expected == "text" and isinstance(error.instance, int | float):
        hint = " Put it in quotes."
    return f"expected {expected}, got {_shown(error.instance)}.{hint}"


def _expected(error: Any) -> str | None:
    """Describe what the schema expects, such as "a whole number"."""
    keyword, value = error.validator, error.validator_value
    # A regex or a list of alternatives is hard to read, so use the schema's `title` if it has one.
    opaque = keyword in ("anyOf", "oneOf", "not") or (keyword and "pattern" in error.schema)
    if opaque and error.absolute_path and "title" in error.schema:
        return str(error.schema["title"])
    if error.context:
        reasons = (min(branch, key=lambda one: not _rules_out(one)) for branch in _branches(error))
        return _either(_expected(one) or "something else" for one in reasons)
    if keyword == "type":
        return _either(_TYPES[name] for name in ([value] if isinstance(value, str) else value))
    if keyword in ("enum", "const"):
        return _either(map(_shown, value if keyword == "enum" else [value]))
    return _BOUNDS[keyword].format(value) if keyword in _BOUNDS else None


def _missing(error: Any) -> str:
    return str(next(key for key in error.validator_value if key not in error.instance))


def _either(choices: Iterable[str]) -> str:
    *others, last = list(dict.fromkeys(choices)) or ["nothing"]
    return f"{', '.join(others)} or {last}" if others else last


def _shown(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=repr)
    text = text if len(text) <= 60 else f"{text[:59]}…"
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def _path(steps: Steps) -> str:
    return "".join(
        f".{step}" if isinstance(step, str) and re.fullmatch(r"[\w.-]{1,60}", step) else f"[{_shown(step)}]"
        for step in steps
    )
