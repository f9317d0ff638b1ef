"""A result as JUnit XML: one test for each clause and for each property."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tablelaw.judge.result import Result
from tablelaw.report import result_messages
from tablelaw.report.result_terminal import failure_text, property_text
from tablelaw.rules.wording import short_value
from tablelaw.text import printable


def junit_xml(result: Result, run_name: str = "") -> str:
    """Format a result. A clause that is untested, or has only known failures or departures, is skipped.

    `run_name` distinguishes this run's tests from those of a run under other options.
    """
    group = f"{result.book.id}[{run_name}]" if run_name else result.book.id
    root = Element("testsuites", name="tablelaw")
    suite = _add(root, "testsuite", name=f"{group}: {result.engine}".removesuffix(": "))
    properties = _add(suite, "properties")
    facts = {"verdict": result.verdict, "seed": result.seed, "games": result.games, "moves": result.moves}
    options = {f"option.{name}": short_value(setting.value) for name, setting in result.options.items()}
    for name, value in {**facts, **options}.items():
        if value is not None:
            _add(properties, "property", name=name, value=str(value))
    for outcome in result_messages.outcomes(result):
        _add_clause(result, outcome, _add(suite, "testcase", classname=group, name=outcome.clause))
    for name, held in result.properties.items():
        test = _add(suite, "testcase", classname=f"{group}.properties", name=name)
        status = result_messages.property_status(result, held)
        if held.broken and status == "broken":
            text = property_text(result, name, held.broken)
            _add(test, "failure", text, message=held.broken.message, type=name)
        elif status != "holds":
            why = {"known": "known failure", "departs": "departure"}
            _add(test, "skipped", message=why.get(status, "untested: no step could have broken it"))
    if result.verdict != "conforms" and suite.find("testcase/failure") is None:
        # Without this test, a CI build that reads only the XML would pass.
        test = _add(suite, "testcase", classname=group, name="verdict")
        _add(test, "error", "\n".join(result.reasons), message=f"The verdict is: {result.verdict}.")
    if result.notes:
        _add(suite, "system-out", "\n".join(result.notes))
    suite.set("skipped", str(len(suite.findall("testcase/skipped"))))
    for element in (root, suite):
        for name, path in (("tests", ""), ("failures", "/failure"), ("errors", "/error")):
            element.set(name, str(len(suite.findall(f"testcase{path}"))))
        element.set("time", f"{result.seconds:.3f}")
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n'


def _add_clause(result: Result, outcome: result_messages.ClauseOutcome, test: Element) -> None:
    if outcome.status == "failed":
        new = [failure for failure in outcome.failures if not failure.known]
        text = "\n\n".join(failure_text(result, failure) for failure in new)
        _add(test, "failure", text, message=new[0].message, type=new[0].id)
    elif outcome.status == "known":
        _add(test, "skipped", message=f"known failure: {', '.join(f.id for f in outcome.failures)}")
    elif outcome.status == "departs":
        text = "\n\n".join(failure_text(result, departure) for departure in outcome.departures)
        _add(test, "skipped", text, message=result_messages.departures_text(outcome))
    elif outcome.status == "untested":
        _add(test, "skipped", message=f"untested: {outcome.reason}")


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    # ElementTree escapes markup, but not the control characters that XML forbids, so use `printable`.
    element = SubElement(parent, tag, {name: printable(value) for name, value in attributes.items()})
    element.text = "\n".join(map(printable, text.split("\n"))) or None
    return element
