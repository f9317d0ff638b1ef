"""The content that all report formats share: each clause's outcome, the readings, hints and the verdict."""

import re
import shlex
from dataclasses import replace
from importlib.metadata import version
from platform import python_version
from typing import Any, Literal, NamedTuple

from tablelaw.judge.failure_conditions import FEWEST
from tablelaw.judge.result import Failure, Held, Result, Setting
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import unequal
from tablelaw.rules.face_down import hidden_again, without_guesses
from tablelaw.rules.position_text import move_text
from tablelaw.rules.steps import Step
from tablelaw.rules.wording import ENGINE_CLAUSES, headline, meaning, set_flags, short_value
from tablelaw.text import counted, printable

SHORT_CASE = 6
"""The most moves that a case may have for a report to show all of them."""


class ClauseOutcome(NamedTuple):
    """The result for one clause. The status `known` means that all its failures are listed as known."""

    clause: str
    status: Literal["failed", "known", "departs", "untested", "passed"]
    steps: int
    failures: tuple[Failure, ...]
    reason: str
    departures: tuple[Failure, ...] = ()


def outcomes(result: Result) -> list[ClauseOutcome]:
    """List the outcomes of the rulebook's clauses in order, then of any other clause in the result."""
    met = [*result.coverage, *result.untested, *(failure.clause for failure in result.findings)]
    clauses = [
        *(result.only or result.book.clauses),
        *(clause for clause in ENGINE_CLAUSES if clause in met),
        *met,
    ]
    return [_outcome(result, clause) for clause in dict.fromkeys(clauses)]


def _outcome(result: Result, clause: str) -> ClauseOutcome:
    failures = tuple(failure for failure in result.failures if failure.clause == clause)
    departures = tuple(failure for failure in result.departures if failure.clause == clause)
    steps = result.coverage.get(clause, 0)
    if failures:
        return ClauseOutcome(
            clause, "known" if all(f.known for f in failures) else "failed", steps, failures, "", departures
        )
    if departures:
        return ClauseOutcome(clause, "departs", steps, (), "", departures)
    if clause in result.untested or not steps:
        return ClauseOutcome(
            clause, "untested", steps, (), result.untested.get(clause) or "no step reached it"
        )
    return ClauseOutcome(clause, "passed", steps, (), "")


def property_status(result: Result, held: Held) -> str:
    """Return a property's status. A broken property is `known` if every failure in the run is known."""
    if held.holds:
        return "holds" if held.steps else "untested"
    if held.broken and held.broken.departs(result.strict):
        return "departs"
    return "known" if all(failure.known for failure in result.failures) else "broken"


def departures_text(outcome: ClauseOutcome) -> str:
    return "; ".join(f"departure {one.id}: {one.message}" for one in outcome.departures)


def standing(result: Result, failure: Failure) -> list[str]:
    """For a finding that goes against a convention, explain why it does or does not fail the run."""
    if not failure.convention:
        return []
    why = "it fails only under --strict"
    if not failure.departs(result.strict):
        why = (
            f"it fails because {failure.convention.option} is set or declared"
            if failure.bound
            else "it fails because of --strict"
        )
    return [f"The source leaves this open, and the tables follow a convention: {why}."]


def rule_broken(result: Result, failure: Failure) -> str:
    """Return the first sentence of the broken clause."""
    reading = played(result) | failure.reading
    # Leave out any house rule that would excuse the failure, or the sentence would describe the fault.
    kept = {name: value for name, value in reading.items() if (name, value) not in failure.house.items()}
    return headline(result.book, failure.clause, kept)


def message(result: Result, failure: Failure) -> str:
    """Return a failure's message without the move at its start, since the report shows the move below it."""
    text, move = failure.message.strip(), failure.step and failure.step.move
    return text.removeprefix(f"{move_text(result.book, move)}: ") if move else text


def occasion(failure: Failure) -> list[str]:
    """Describe when a finding happens, and how often."""
    wrong = counted(failure.count, "step")
    if failure.when:
        return [f"It happens when  {failure.when}  ({wrong}, and no right step of that kind)"]
    if failure.alike is None:
        return [f"It happened in {wrong}."] if failure.house and failure.count > 1 else []
    if not failure.alike:
        return [f"It happened in every such step: {wrong}."]
    why = "too few steps to look for a condition" if failure.count < FEWEST else "no condition was found"
    return [f"It happened in {wrong}, and not in {failure.alike:,} others: {why}."]


def recorded(failure: Failure) -> list[str]:
    if failure.place == failure.step_place or not failure.step_place:
        return [f"Recorded at {failure.place}"] if failure.place else []
    return [f"Recorded at {failure.step_place}, and first at {failure.place}"]


def as_seen(result: Result, failure: Failure) -> Failure:
    """Return the failure with the face-down cards hidden again, since their values were only guessed."""
    book, step, script = result.book_of(failure), failure.step, failure.script
    if not (step and step.face_down):
        return failure
    expected, step = (
        failure.expected and hidden_again(book, failure.expected, step.face_down),
        without_guesses(book, step),
    )
    seen = set(unequal(book, expected, step.after)) if expected and step.after else set()
    return replace(
        failure,
        step=step,
        expected=expected,
        differing=tuple(index for index in failure.differing if index in seen),
        earlier=failure.earlier and without_guesses(book, failure.earlier),
        script=script and replace(script, steps=tuple(without_guesses(book, one) for one in script.steps)),
    )


def short_case(failure: Failure) -> tuple[Step, ...]:
    """Return the steps before the failing step, if they are few enough to show as well."""
    steps = failure.script.steps if failure.script and failure.step and not failure.earlier else ()
    is_short = 1 < len(steps) <= SHORT_CASE and failure.step and steps[-1].move == failure.step.move
    return steps[:-1] if is_short and steps[0].before else ()


def leading_up(result: Result, failure: Failure) -> list[str]:
    """Describe what led up to the failure: an earlier game, refused moves, or queries."""
    if not (script := failure.script) or failure.earlier:
        return []
    lines = ["First, another game in the same process."] if script.before else []
    for step in () if short_case(failure) else script.steps[-3:-1]:
        if step.move and step.accepted is False:
            lines.append(f"First, a refused move: {move_text(result.book, step.move)}.")
    asked = script.steps[-1].asked if script.steps and failure.kind == "query" else ()
    return lines + [f"First, the query `{query}`." for query in asked]


def summary_line(result: Result, failure: Failure) -> str:
    text = message(result, failure).split("\n")[0]
    return f"{text}, when {failure.when}" if failure.when else text


def unfolded(result: Result) -> list[Failure]:
    """List the failures that get their own section in a report.
    Leave out known failures, and any that may be a consequence of a failure that is not known."""
    new = {failure.id for failure in result.failures if not failure.known}
    return [failure for failure in result.failures if not failure.known and failure.follows not in new]


def symptoms(result: Result, failure: Failure) -> list[Failure]:
    return [other for other in result.failures if other.follows == failure.id]


def deep_piles(book: Rulebook, step: Step, failure: Failure | None = None) -> set[int]:
    """Find the piles to draw in full. Those are the wrong ones, and those that change below the top card."""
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
    """Whether an option's value is a house rule, meaning that it contradicts the rulebook's source."""
    option = book.options[name]
    return option.kind != "read" and value not in option.open_values


def readings(result: Result) -> dict[str, Setting]:
    """Return the options to report. A house option is left out if nobody set it and it has its default."""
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
    """Return the options that a later check should set, so that it expects the reading found in this run."""
    book = result.book
    # For some open options, setting a value makes a convention binding, so a departure becomes a failure.
    # Leave those out. A later check infers them anyway.
    binding = {row.basis.option for row in book.rows} | {
        name for name, one in book.options.items() if one.or_any
    }
    left_out = {name for name in binding if name and book.options[name].kind == "open"}
    left_out |= {one.convention.option or "" for one in result.findings if one.convention}
    return {
        name: value
        for name, (value, source) in readings(result).items()
        if source == "set"
        or (source != "default" and book.options[name].kind != "read" and name not in left_out)
    }


def nearest_profile(result: Result) -> tuple[str | None, dict[str, Any]]:
    """Find the fewest flags that set the options which `configuration` returns.
    Return the profile to name, or None, and the options to set in addition."""
    wanted, book = configuration(result), result.book
    shown = {
        name: one.value
        for name, one in result.options.items()
        if one.source != "default" or book.options[name].kind == "house"
    }
    choices: list[tuple[str | None, dict[str, Any]]] = [(None, wanted)]
    for name, profile in book.profiles.items():
        # Skip a profile that sets an option whose value this run did not find out.
        if profile.options.keys() <= shown.keys():
            rest = wanted | {option: shown[option] for option in profile.options}
            choices.append((name, {k: v for k, v in rest.items() if (k, v) not in profile.options.items()}))
    return min(choices, key=lambda choice: len(choice[1]) + bool(choice[0]))


def check_command(result: Result) -> list[str]:
    """Build a `check` command that sets the options which `configuration` returns.
    The command is returned in parts, and a line may break between any two of them."""
    profile, options = nearest_profile(result)
    flags = [
        *([f"--profile {profile}"] if profile else []),
        *(set_flags({name: value}) for name, value in options.items()),
    ]
    return [f"tablelaw check {path_word(result.book.reference)}", *flags, _engine_words(result)]


def setting_text(book: Rulebook, name: str, setting: Setting) -> str:
    option = book.options[name]
    unsettled = setting.source == "default" and len(option.open_values) > 1
    return "The run did not settle it." if unsettled else meaning(option, setting.value)


def setting_sentence(book: Rulebook, name: str, setting: Setting) -> str:
    """Return a setting's meaning. If it is as short as "Yes.", put the option's question before it."""
    text = setting_text(book, name, setting)
    if len(text.split()) > 3 and not re.match(r"(?i)(yes|no)[.,:;!]", text):
        return text
    return f"{book.options[name].question} {text}".strip()


def configured_engine(result: Result) -> str | list[str] | None:
    """Return the engine as a configuration file would name it, or None if it cannot be named there."""
    try:
        words = shlex.split(result.label)
    except ValueError:
        return None
    if words[:1] == ["--"]:
        return words[1:]
    return words[0] if len(words) == 1 and (words[0] == "reference" or ":" in words[0]) else None


def answer(step: Step) -> str:
    if step.accepted is None:
        return "no answer" if step.after is None else "skipped"
    unreadable = ", with a state that cannot be read" if step.after is None else ""
    return ("accepted" if step.accepted else "refused") + unreadable


def expected_answer(failure: Failure) -> str:
    return (
        "accepted" if failure.should_accept else f"refused: {failure.reason}" if failure.reason else "refused"
    )


def path_word(path: str) -> str:
    """Quote a path as one shell word that cannot be mistaken for a command-line flag."""
    return shlex.quote(printable(f"./{path}" if path.startswith("-") else path))


def replay_command(result: Result, failure: Failure) -> str | None:
    if not failure.case:
        return None
    strict = " --strict" if failure.convention and result.strict else ""
    return f"tablelaw replay {path_word(failure.case)}{strict} {_engine_words(result)}"


def _engine_words(result: Result) -> str:
    return printable(result.label) or "ENGINE"


def untested(result: Result) -> list[str]:
    """List what the run could not test, and why. Clauses with the same reason share one entry."""
    clauses: dict[str, list[str]] = {}
    for outcome in outcomes(result):
        if outcome.status == "untested":
            clauses.setdefault(outcome.reason, []).append(outcome.clause)
    texts = [f"{', '.join(names)}: {reason}" for reason, names in clauses.items()]
    if result.face_down:
        texts.append(f"{', '.join(result.face_down)}: a face-down card is checked only once it is turned up")
    return texts


def reservations(result: Result) -> list[str]:
    """Count the known failures, departures and house rules that qualify a verdict of `conforms`."""
    counts = {
        "known failure": sum(not failure.follows for failure in result.failures),
        "departure": len(result.departures),
        "house rule": len(house_rules(result)),
    }
    return [counted(count, noun) for noun, count in counts.items() if count and result.verdict == "conforms"]


def in_plain_words(result: Result) -> list[str]:
    """Summarise for a non-programmer: the verdict, what was not tested, and how the engine differs."""
    subject, rules = result.engine or "The engine", f"the rules of {result.book.title}"
    broken = {one.clause: rule_broken(result, one) for one in unfolded(result)}
    verdict = {
        "conforms": f"{subject} followed {rules} in {counted(result.moves, 'move')}"
        + (", except as said below." if reservations(result) else "."),
        "fails": f"{subject} does not follow {rules}.",
        "inconclusive": f"This run could not tell whether {subject} follows {rules}.",
    }[result.verdict]
    limit = f" Only {', '.join(result.only)} was judged." if result.only else ""
    differences = [
        *(f"the house rule {name}={short_value(one.value)}" for name, one in house_rules(result).items()),
        *(f"a known failure of {one.clause}" for one in result.failures if one.known and not one.follows),
        *(f"a departure from a convention of {one.clause}" for one in result.departures),
    ]
    ways, missed = ", ".join(dict.fromkeys(differences)), []
    for names, _, reason in (text.partition(": ") for text in untested(result)):
        rule = f", “{headline(result.book, names, played(result))}”" if names in result.book.clauses else "."
        missed.append(f"Not tested: {names}{rule} {reason[:1].upper()}{reason[1:]}.")
    return [
        " ".join([verdict + limit, *result.reasons]),
        *(f"It breaks {clause}, “{rule}”" for clause, rule in broken.items()),
        *(missed or ["Every clause was tested."]),
        f"It {'also ' if broken else ''}differs from the rules as written by {ways}."
        if differences
        else f"No {'other ' if broken else ''}difference from the rules as written was seen.",
    ]


def versions() -> dict[str, str]:
    return {"python": python_version(), **{name: version(name) for name in ("tablelaw", "hypothesis")}}


def tally(result: Result) -> str:
    """Give the counts behind the verdict in one line: failures, departures, passed and untested clauses."""
    statuses = [outcome.status for outcome in outcomes(result)]
    known, new = sum(failure.known and not failure.follows for failure in result.failures), unfolded(result)
    parts = [
        f"{counted(len(new), 'failure')} under {counted(len({one.clause for one in new}), 'clause')}"
        if new
        else "",
        counted(known, "known failure") if known else "",
        counted(len(result.departures), "departure") if result.departures else "",
        f"{counted(statuses.count('passed'), 'clause')} passed",
        f"{statuses.count('untested')} untested" if "untested" in statuses else "",
        f"limited to {', '.join(result.only)}" if result.only else "",
    ]
    return ", ".join(filter(None, parts))


def extent(result: Result) -> str:
    seed = [] if result.seed is None else [f"seed {result.seed}"]
    sizes = [counted(result.games, "game"), counted(result.moves, "move")]
    return ", ".join([*sizes, *seed, f"{result.seconds:.1f} s"])
