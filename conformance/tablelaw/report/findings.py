"""What every reporter says of a result: each clause's outcome, the readings, the hints and the verdict."""

import re
import shlex
from typing import Any, Literal, NamedTuple

from tablelaw_reference import Rulebook

from tablelaw.judge.result import Failure, Held, Result, Setting
from tablelaw.rules.drawing import move_text
from tablelaw.rules.steps import Step
from tablelaw.rules.wording import ENGINE_CLAUSES, headline, meaning, set_flags
from tablelaw.text import counted, printable


class Outcome(NamedTuple):
    """How one clause fared. `known` means that all its failures are listed as known."""

    clause: str
    status: Literal["failed", "known", "untested", "passed"]
    steps: int
    failures: tuple[Failure, ...]
    reason: str


def outcomes(result: Result) -> list[Outcome]:
    """The rulebook's clauses in order, then the others that the run speaks of."""
    met = [*result.coverage, *result.untested, *(failure.clause for failure in result.failures)]
    clauses = [*result.book.clauses, *(clause for clause in ENGINE_CLAUSES if clause in met), *met]
    return [_outcome(result, clause) for clause in dict.fromkeys(clauses)]


def _outcome(result: Result, clause: str) -> Outcome:
    failures = tuple(failure for failure in result.failures if failure.clause == clause)
    steps = result.coverage.get(clause, 0)
    if failures:
        return Outcome(clause, "known" if all(f.known for f in failures) else "failed", steps, failures, "")
    if clause in result.untested or not steps:
        return Outcome(clause, "untested", steps, (), result.untested.get(clause) or "no step reached it")
    return Outcome(clause, "passed", steps, (), "")


def property_status(result: Result, held: Held) -> str:
    """A broken property is `known` if every failure is."""
    if held.holds:
        return "holds" if held.steps else "untested"
    return "known" if all(failure.known for failure in result.failures) else "broken"


def rule_broken(result: Result, failure: Failure) -> str:
    """The headline of a failure's clause, as it reads without the house rule that would excuse it."""
    reading = played(result) | failure.reading
    kept = {name: value for name, value in reading.items() if (name, value) not in failure.house.items()}
    return headline(result.book, failure.clause, kept)


def message(result: Result, failure: Failure) -> str:
    """A failure's message, without the move at its start, since that is drawn below it."""
    text, move = failure.message.strip(), failure.step and failure.step.move
    return text.removeprefix(f"{move_text(result.book, move)}: ") if move else text


def deep_piles(book: Rulebook, step: Step, failure: Failure | None = None) -> set[int]:
    """The piles whose top card is not all that matters: those that differ, or change below it."""
    before, expected = step.before, failure.expected if failure else None
    afters = [state for state in (step.after, expected) if state is not None]

    def stirred(old: tuple[str, ...], new: tuple[str, ...]) -> bool:
        below = max(len(old), len(new)) - 1
        return old[:below] != new[:below]

    return {
        slot.index
        for slot in book.slots
        if slot.field.shape == "pile"
        and (
            (failure and slot.index in failure.differing)
            or (before is not None and any(stirred(before[slot.index], s[slot.index]) for s in afters))
        )
    }


def played(result: Result) -> dict[str, Any]:
    return {name: setting.value for name, setting in result.options.items()}


def is_house(book: Rulebook, name: str, value: Any) -> bool:
    """Whether a value departs from the source."""
    option = book.options[name]
    return option.kind != "read" and value not in option.open_values


def readings(result: Result) -> dict[str, Setting]:
    """The options worth telling: all but the house options in which the engine just follows the source."""
    book = result.book
    return {
        name: setting
        for name, setting in result.options.items()
        if book.options[name].kind != "house"
        or setting.source == "set"
        or is_house(book, name, setting.value)
    }


def house_rules(result: Result) -> dict[str, Setting]:
    return {name: got for name, got in result.options.items() if is_house(result.book, name, got.value)}


def configuration(result: Result) -> dict[str, Any]:
    """The options to set so that a later check expects what this run found."""
    return {
        name: value
        for name, (value, source) in readings(result).items()
        if source == "set" or (source != "default" and result.book.options[name].kind != "read")
    }


def check_command(result: Result) -> list[str]:
    """The command that checks under the configuration, in parts between which a line may break."""
    flags = [set_flags({name: value}) for name, value in configuration(result).items()]
    return [f"tablelaw check {path_word(result.book.reference)}", *flags, _engine_words(result)]


def setting_text(book: Rulebook, name: str, setting: Setting) -> str:
    option = book.options[name]
    unsettled = setting.source == "default" and len(option.open_values) > 1
    return "The run did not settle it." if unsettled else meaning(option, setting.value)


def setting_sentence(book: Rulebook, name: str, setting: Setting) -> str:
    """A setting's meaning, after its question if it is missing or is only an answer, such as "Yes."."""
    text = setting_text(book, name, setting)
    if len(text.split()) > 3 and not re.match(r"(?i)(yes|no)[.,:;!]", text):
        return text
    return f"{book.options[name].question} {text}".strip()


def configured_engine(result: Result) -> str | list[str] | None:
    """The engine as a configuration names it; None for one that has no name."""
    try:
        words = shlex.split(result.label)
    except ValueError:
        return None
    if words[:1] == ["--"]:
        return words[1:]
    return words[0] if len(words) == 1 and (words[0] == "reference" or ":" in words[0]) else None


def answer(step: Step) -> str:
    """What the engine did with a step's move."""
    if step.accepted is None:
        return "no answer" if step.after is None else "skipped"
    return "accepted" if step.accepted else "refused"


def path_word(path: str) -> str:
    """A path as one word of a command, which is never taken for an option."""
    return shlex.quote(printable(f"./{path}" if path.startswith("-") else path))


def replay_command(result: Result, failure: Failure) -> str | None:
    if not failure.case:
        return None
    return f"tablelaw replay {path_word(failure.case)} {_engine_words(result)}"


def _engine_words(result: Result) -> str:
    return printable(result.label) or "ENGINE"


def tally(result: Result) -> str:
    """The verdict's grounds, in one line."""
    statuses = [outcome.status for outcome in outcomes(result)]
    known = sum(failure.known for failure in result.failures)
    new = len(result.failures) - known
    parts = [
        f"{counted(new, 'failure')} under {counted(statuses.count('failed'), 'clause')}" if new else "",
        counted(known, "known failure") if known else "",
        f"{counted(statuses.count('passed'), 'clause')} passed",
        f"{statuses.count('untested')} untested" if "untested" in statuses else "",
    ]
    return ", ".join(filter(None, parts))


def extent(result: Result) -> str:
    """How much was judged, in one line."""
    seed = [] if result.seed is None else [f"seed {result.seed}"]
    sizes = [counted(result.games, "game"), counted(result.moves, "move")]
    return ", ".join([*sizes, *seed, f"{result.seconds:.1f} s"])
