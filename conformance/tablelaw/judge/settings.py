"""The options that are not inferred: those set, those declared, and those that an opening state shows."""

from collections.abc import Mapping
from typing import Any

from tablelaw_reference import InputError, Reading, Rulebook, State, parse_options
from tablelaw_reference.errors import suggestion
from tablelaw_reference.options import option_value, spell

from tablelaw.compiled.game import compiled
from tablelaw.judge.result import Setting
from tablelaw.rules.options import impossible


def given_options(
    book: Rulebook, set_options: Reading, declared: Mapping[str, Any]
) -> tuple[dict[str, Setting], list[str]]:
    """What the user and the engine say, and a note on each declared option that the rulebook lacks."""
    given, notes = {name: Setting(value, "set") for name, value in set_options.items()}, []
    for key, stated in declared.items():
        if str(key).strip().lower().replace("-", "_") not in book.options:
            hint = suggestion(key, book.options)
            notes.append(f"The engine declares {key!r:.60}, which is no option and is ignored.{hint}")
        elif stated is not None:
            [(name, value)] = parse_options(book, {key: stated}, "the engine's options").items()
            if given.setdefault(name, Setting(value, "declared")).value != value:
                raise InputError(
                    f"{name} is set to {spell(given[name].value)}, but the engine declares {spell(value)}"
                )
    chosen = {name: setting.value for name, setting in given.items() if book.options[name].kind != "read"}
    if declared and (reason := impossible(book, chosen)):
        raise InputError(f"the engine's options give no game: {reason}")
    return given, notes


def starting_values(book: Rulebook, given: Mapping[str, Setting]) -> dict[str, Any]:
    """The options that leave an engine no choice."""
    usual = {name: value for name, value in book.defaults.items() if len(book.options[name].open_values) == 1}
    return usual | {name: setting.value for name, setting in given.items()}


def read_options(
    book: Rulebook, given: Mapping[str, Setting], opening: State
) -> tuple[dict[str, Any], dict[str, str]]:
    """The values that an opening state shows, and what is wrong with each that does not conform."""
    values, wrong = {}, {}
    chosen = {name: setting.value for name, setting in given.items() if book.options[name].kind != "read"}
    for name, option in book.options.items():
        if not option.read:
            continue
        value = compiled(book, {}).under(book.defaults | chosen).evaluate(option.read, opening)
        try:
            value = given[name].value if name in given else option_value(option, value)
            if reason := impossible(book, chosen | {name: value}):
                wrong[name] = reason
        except InputError as error:
            wrong[name] = str(error)
            if not (isinstance(value, int) and 0 < value <= 200):
                continue
        values[name] = value
    return values, wrong
