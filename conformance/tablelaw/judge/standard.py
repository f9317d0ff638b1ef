"""What an engine is judged against: the rulebook, the options set or declared, and the known failures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from tablelaw_reference import InputError, Reading, State
from tablelaw_reference.errors import suggestion

from tablelaw.compiled.game import compiled
from tablelaw.judge.conventions import of_option
from tablelaw.judge.result import Known, Setting
from tablelaw.option_values import option_name, option_value, parse_options, spell
from tablelaw.rulebook import Rulebook
from tablelaw.rules.options import impossible
from tablelaw.rules.player_count import reseated


@dataclass(frozen=True)
class Standard:
    book: Rulebook
    options: Reading = field(default_factory=dict)
    """The options that the user set."""
    declared: Mapping[str, Any] = field(default_factory=dict)
    """The options that the engine declared, not yet parsed."""
    detect: bool = False
    """Whether inferred house rules are accepted as intended, instead of being reported."""
    strict: bool = False
    known: Sequence[Known] = ()
    listed: Reading | None = None
    """The reading that the known failures were written under."""
    listing: bool = False
    """Whether the run writes a list of known failures. If so, it searches further for each fault's condition
    than a report needs (see `failure_conditions.extended`)."""
    held: frozenset[str] = frozenset()
    """The house options that are not to be inferred."""
    only: tuple[str, ...] = ()
    """The clauses that `--only` limits the verdict to. Empty if there is no limit."""

    def __post_init__(self) -> None:
        named = {name: setting.value for name, setting in self.given.items()}
        object.__setattr__(self, "book", self.book.under(named))

    def judges(self, clause: str) -> bool:
        return not self.only or clause in self.only

    @cached_property
    def given(self) -> dict[str, Setting]:
        """The options that were set or declared."""
        book, given = self.book, {name: Setting(value, "set") for name, value in self.options.items()}
        for key, stated in self.declared.items():
            if option_name(key) in book.options and stated is not None:
                [(name, value)] = parse_options(book, {key: stated}, "the engine's options").items()
                if given.setdefault(name, Setting(value, "declared")).value != value:
                    raise InputError(
                        f"{name} is set to {spell(given[name].value)}, but the engine declares {spell(value)}"
                    )
        if self.declared and (reason := impossible(book, _unread(book, given))):
            raise InputError(f"the engine's options give no game: {reason}")
        return given

    @property
    def notes(self) -> list[str]:
        return [
            f"The engine declares {key!r:.60}, which is no option and is ignored."
            + suggestion(key, self.book.options)
            for key in self.declared
            if option_name(key) not in self.book.options
        ]

    @cached_property
    def usual(self) -> dict[str, Any]:
        """The required option values: those set or declared, and the defaults of non-open options."""
        options = self.book.options
        usual = {name: option.default for name, option in options.items() if len(option.open_values) == 1}
        usual |= {"players": self.book.players} if self.book.seat_counts else {}
        return usual | {name: setting.value for name, setting in self.given.items()}

    @cached_property
    def pinned(self) -> dict[str, Any]:
        """The option values fixed by the list of known failures, except `players` and those the user set."""
        listed = (self.listed or {}).items()
        return {name: value for name, value in listed if name not in self.options and name != "players"}

    def unasked(self, fixed: Reading, read: Reading) -> dict[str, Any]:
        """Find the options in `fixed` for which the engine uses a value that nobody asked for, such as an
        undeclared house rule. Map each to the value that it should have."""
        usual = self.book.defaults | self.usual | dict(read)
        return {
            name: usual[name]
            for name, value in fixed.items()
            if value != usual[name]
            and (name in self.given or not (self.detect or value in self.book.options[name].open_values))
        }

    def meant(self, fixed: Reading, read: Reading) -> dict[str, Any]:
        """Return the option values to judge by: `fixed`, without the values that would fail the run. Each of
        those is replaced by its value in `usual`, or dropped if `usual` has none."""
        unasked = self.unasked(fixed, read)
        binding = {k: v for k, v in unasked.items() if k in self.given or not of_option(self.book, k)}
        kept = {name: value for name, value in fixed.items() if name in self.usual or name not in binding}
        return kept | {name: value for name, value in binding.items() if name in self.usual}

    def seated_for(self, opening: Any) -> "Standard":
        """Return a copy for the number of players in a JSON deal, unless `players` was set or declared."""
        book = None if "players" in self.given else reseated(self.book, opening)
        return replace(self, book=book) if book else self

    def read_from(self, opening: State) -> tuple[dict[str, Any], dict[str, str]]:
        """Return the option values read from a deal, and an error message for each that is not allowed."""
        book, values, wrong = self.book, {}, {}
        chosen = _unread(book, self.given)
        for name, option in book.options.items():
            if not option.read:
                continue
            value = compiled(book, {}).under(book.defaults | chosen).evaluate(option.read, opening)
            try:
                value = self.given[name].value if name in self.given else option_value(option, value)
                if reason := impossible(book, chosen | {name: value}):
                    wrong[name] = reason
            except InputError as error:
                wrong[name] = str(error)
                # A size that is out of range is reported, but still used for judging if it is playable.
                if not (isinstance(value, int) and 0 < value <= 200):
                    continue
            values[name] = value
        return values, wrong


def _unread(book: Rulebook, given: Mapping[str, Setting]) -> dict[str, Any]:
    return {name: setting.value for name, setting in given.items() if book.options[name].kind != "read"}
