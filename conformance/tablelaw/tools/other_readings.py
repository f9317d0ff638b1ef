"""List the alternative readings that are worth trying in addition to a given reading."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from tablelaw_reference import InputError, Reading
from tablelaw_reference.errors import suggestion

from tablelaw.compiled.game import Game, compiled
from tablelaw.option_values import option_name, option_value
from tablelaw.rulebook import Option, Rulebook
from tablelaw.rules.options import impossible, settings
from tablelaw.rules.player_count import is_player_count


def why_unreachable(book: Rulebook, clause: str, options: Reading) -> str | None:
    """Return the rulebook's reason why a clause never applies under these options, or None."""
    when, because = book.unreachable.get(clause, (None, None))
    game = compiled(book, {}).under(book.defaults | dict(options))
    return because if when and game.evaluate(when) else None


def possible_values(book: Rulebook, option: Option, options: Reading) -> list[Any]:
    """List the values of an option that are possible together with the other `options`.

    A number or list option gets at most two: its default, and the value set or a neighbouring value.
    """

    def fits(value: Any) -> bool:
        return not impossible(book, {**options, option.name: value})

    if option.values:
        return list(filter(fits, option.values))
    given = options.get(option.name, option.default)
    values = list(filter(fits, dict.fromkeys([option.default, given])))
    others = (value for value in islice(_neighbours(option, given), 200) if fits(value))
    return values + list(islice(others, 2 - len(values)))


def single_changes(book: Rulebook, held: Reading) -> list[dict[str, Any]]:
    """List every way to set one option that is not in `held` to a listed value other than its default."""
    return [{option.name: value} for option in _free(book, held) for value in option.values[1:]]


def random_mix(book: Rulebook, held: Reading, random: Random) -> dict[str, Any]:
    """Pick random non-default values for about half of the enumerated options that are not in `held`."""
    free = (option for option in _free(book, held) if option.values[1:] and random.random() < 0.5)
    return {option.name: random.choice(option.values[1:]) for option in free}


def _free(book: Rulebook, held: Reading) -> list[Option]:
    return [one for name, one in book.options.items() if name not in held and not is_player_count(book, name)]


def only_orders(book: Rulebook, option: str) -> bool:
    """Whether an option affects no move, and only decides whether an engine must keep a pile in order."""
    game = Game(book, {})
    for field in book.fields.values():
        if field.unordered:
            game.check_expression(field.unordered)
    return option in game.options_read and option not in Game(book, {}).compile_all()[1]


def _neighbours(option: Option, value: Any) -> Iterator[Any]:
    if not option.items:
        low, high = option.range
        yield from (other for other in (value - 1, value + 1) if low <= other <= high)
        return
    for at in reversed(range(len(value))):
        for item in option.items:
            if item != value[at]:
                yield option_value(option, [*value[:at], item, *value[at + 1 :]])
    yield from (option_value(option, [*value, item]) for item in option.items)


def compared_readings(book: Rulebook, options: Reading, given: str) -> tuple[str, list[dict[str, Any]]]:
    """Parse `OPTION` or `OPTION=A,B` into the option's name and the readings to compare, baseline first."""
    word, sign, listed = given.partition("=")
    name = option_name(word)
    if name not in book.options:
        raise InputError(f"{book.id} has no option {word!r}.{suggestion(name, book.options)}")
    option = book.options[name]
    base = options.get(name, option.default)
    if sign:
        texts = [listed] if option.items else listed.split(",")
        values = [settings(book, None, {**options, name: text})[name] for text in texts]
        values = list(dict.fromkeys(values if len(values) > 1 else [base, *values]))
    elif option.values:
        values = sorted(possible_values(book, option, options), key=lambda value: value != base)
    else:
        values = list(dict.fromkeys([option.default, base]))
    if len(values) < 2:
        raise InputError(f"--compare needs two values of {name}. Name another, as in --compare {name}=VALUE")
    return name, [{**options, name: value} for value in values]
