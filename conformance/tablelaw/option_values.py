"""Parse option values in the forms in which users and engines write them."""

import re
from collections.abc import Mapping
from typing import Any

from tablelaw_reference.errors import InputError, suggestion

from tablelaw.rulebook import Option, Rulebook

_TRUTHS = dict.fromkeys(["true", "yes", "on", "1"], True) | dict.fromkeys(["false", "no", "off", "0"], False)


def spell(value: Any) -> str:
    """A value as it is typed after `--set NAME=`."""
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def option_value(option: Option, given: Any) -> Any:
    """Parse `given`, which is text in any letter case or a JSON value, as a value of `option`."""
    if option.items:
        return _list_value(option, given)
    text = str(int(given) if isinstance(given, float) and given.is_integer() else given).strip().lower()
    if not option.values:
        low, high = option.range
        if re.fullmatch(r"[+-]?[0-9]{1,18}", text) and low <= int(text) <= high:
            return int(text)
        raise InputError(f"{option.name} is a whole number from {low} to {high}, not {given!r}")
    known = {spell(value).lower(): value for value in option.values}
    if isinstance(option.default, bool):
        known |= _TRUTHS
    known |= {str(other).lower(): value for other, value in option.also.items()}
    for spelling in (text, text.replace("_", "-")):
        if spelling in known:
            return known[spelling]
    raise InputError(f"{option.name} is one of {', '.join(map(spell, option.values))}, not {given!r}")


def _list_value(option: Option, given: Any) -> tuple[str, ...]:
    words = re.findall(r"""[^\s,\[\]"']+""", given) if isinstance(given, str) else given
    known = {item.lower(): item for item in option.items}
    if isinstance(given, str) and len(words) == 1 and all(letter in known for letter in words[0].lower()):
        words = list(words[0])
    if not isinstance(words, list | tuple):
        raise InputError(f"{option.name} is a list, not {given!r}")
    for word in words:
        if str(word).lower() not in known:
            raise InputError(f"{option.name} cannot hold {word!r}.{suggestion(word, option.items)}")
    return tuple(sorted((known[str(word).lower()] for word in words), key=option.items.index))


def option_name(typed: Any) -> str:
    """An option's name as it is spelled in a rulebook: in lower case, and with `_` for `-`."""
    return str(typed).strip().lower().replace("-", "_")


def parse_options(book: Rulebook, given: Mapping[Any, Any], place: str = "") -> dict[str, Any]:
    """Parse and validate options. An error message begins with the option's file and line if `given` was read
    from a file, and otherwise with `place`."""
    options = {}
    for key, value in given.items():
        name = option_name(key)
        try:
            if name not in book.options:
                raise InputError(f"{book.id} has no option {key!r}.{suggestion(name, book.options)}")
            options[name] = option_value(book.options[name], value)
        except InputError as error:
            where = given.where(key) if hasattr(given, "where") else place
            raise InputError(f"{where}: {error}" if where else str(error)) from None
    return options
