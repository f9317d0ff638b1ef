"""The HTML pages in a real browser. To test another page, add it to PAGES."""

import re
import shlex
import shutil
from contextlib import contextmanager

import pytest
from click.testing import CliRunner
from tablelaw.cli import main
from tablelaw.option_values import parse_options
from tablelaw.report.player_sheet import sheet_html
from tablelaw.report.result_html import result_html
from tablelaw.report.rules_html import rules_html
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.wording import clause_text, fitting_rulings, value_text, warnings

from .samples import MARKUP, MATCH, SPITE, book, every_shape, marked_up_rulebook, result
from .test_for_readers import saved

pytestmark = pytest.mark.slow


def simulation_page(folder):
    words = ["simulate", marked_up_rulebook(folder / "mine"), "--games", "6", "--max-moves", "400"]
    run = CliRunner().invoke(main, [*words, "--compare", "must_play", "--html", str(folder / "games.html")])
    assert run.exit_code == 0, run.output
    return (folder / "games.html").read_text("utf-8")


def comparison_page(folder):
    paths = saved(
        folder, **{f"engine {at}": every_shape(SPITE, MARKUP) for at in range(3)}, other=result(SPITE)
    )
    assert (
        CliRunner().invoke(main, ["compare", *map(str, paths), "--html", str(folder / "c.html")]).exit_code
        == 0
    )
    return (folder / "c.html").read_text("utf-8")


PAGES = {
    "compare": comparison_page,
    "simulate": simulation_page,
    "rules, cards": lambda folder: rules_html(load_rulebook(marked_up_rulebook(folder / "mine")), {}),
    "rules, grid": lambda folder: rules_html(book(MATCH), {}),
    "sheet": lambda folder: sheet_html(book(SPITE), {}),
    "check, cards": lambda folder: result_html(every_shape(SPITE)),
    "check, grid": lambda folder: result_html(every_shape(MATCH)),
}

# The lowest contrast of any text with what is behind it, as WCAG defines it, and the page's brightness.
COLOURS = """() => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((part) => part / 255)
    .map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4))
    .reduce((sum, v, at) => sum + v * [0.2126, 0.7152, 0.0722][at], 0);
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : light(colour);
  };
  const ratios = [...document.querySelectorAll("main *:not(script, title)")]
    .filter((element) => [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
    .map((element) => [light(getComputedStyle(element).color) + 0.05, behind(element) + 0.05])
    .map(([a, b]) => Math.max(a / b, b / a));
  return [Math.min(...ratios), behind(document.body)];
}"""


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium")
    assert program, "these tests need chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@contextmanager
def opened(browser, folder, html, **settings):
    """The page, which must cause no error, dialog or request while it is used."""
    path, trouble = folder / "page.html", []
    path.write_text(html, "utf-8")
    with browser.new_context(offline=True, **settings) as context:
        context.set_default_timeout(120_000)
        page = context.new_page()
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request.url))
        page.goto(path.as_uri())
        yield page
    assert trouble == []


@pytest.mark.thorough(every=2)
@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_readable_on_a_phone_by_day_and_by_night(browser, tmp_path, name):
    with opened(browser, tmp_path, PAGES[name](tmp_path), viewport={"width": 360, "height": 740}) as page:
        page.evaluate("document.querySelectorAll('details').forEach((one) => { one.open = true; })")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            contrast, brightness = page.evaluate(COLOURS)
            assert contrast >= 4.5
            assert (brightness < 0.1) == (scheme == "dark")


def test_an_engines_name_shows_as_text_and_the_keyboard_reaches_its_failure(browser, tmp_path):
    with opened(browser, tmp_path, result_html(every_shape(SPITE, MARKUP))) as page:
        assert MARKUP in page.inner_text("h1") and MARKUP in page.title()
        assert page.locator("script").count() == 0
        known = page.locator("details:not([open])")
        assert not known.locator("figure").first.is_visible()
        tab_to(page, "details:not([open]) > summary")
        page.keyboard.press("Enter")
        assert known.count() == 0


def tab_to(page, selector):
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") != "none"
            return
    pytest.fail(f"Tab does not reach {selector}")


def test_the_keyboard_chooses_a_reading_and_opens_an_example(browser, tmp_path):
    with opened(browser, tmp_path, rules_html(book(SPITE), {})) as page:
        rule = page.locator("[id='sm.must-play'] .rule")
        assert "cannot end the turn" in rule.inner_text() and page.inner_text("#Flags") == ""
        tab_to(page, "[href='#Kind-open']")
        page.keyboard.press("Enter")
        tab_to(page, "[name=must_play]")
        page.keyboard.press("ArrowRight")
        assert "may end the turn" in rule.inner_text()
        assert page.inner_text("#Flags") == "--set must_play=false"
        tab_to(page, "[href='#example-sm.must-play-false']")
        page.keyboard.press("Enter")
        page.locator("[id='example-sm.must-play-false'] .card").first.wait_for(state="visible")


def test_the_search_box_leaves_the_rules_that_fit(browser, tmp_path):
    with opened(browser, tmp_path, rules_html(book(SPITE), {})) as page:
        every = page.locator("section.panel:visible").count()
        page.fill("#Search", "What happens to completed piles?")
        assert (
            page.locator("[id='sm.complete']").is_visible()
            and not page.locator("[id='sm.starter']").is_visible()
        )
        page.fill("#Search", "xyzzy")
        assert page.inner_text("#Found") == "Nothing fits."
        page.fill("#Search", "")
        assert page.locator("section.panel:visible").count() == every


def shown(page, rules):
    """The options that the page's flags set, after checking that its clauses are worded for them."""
    words = shlex.split(page.text_content("#Flags"))
    options = parse_options(rules, dict(word.split("=") for word in words[1::2]))
    texts = page.locator(".rule").all_text_contents()
    assert texts == [clause_text(rules, clause, options) for clause in rules.clauses]
    assert page.locator(".warning").all_text_contents() == warnings(rules, options)
    settled = [
        f"{text} {basis.name}"
        for one in rules.clauses.values()
        for text, basis in fitting_rulings(one, rules.defaults | options).items()
    ]
    assert page.locator("[data-settles]:not([hidden])").all_text_contents() == settled
    return options


@pytest.mark.parametrize(("game", "number"), [(SPITE, "stock_size"), (MATCH, "target")])
def test_the_page_words_every_choice_as_the_command_does(browser, tmp_path, game, number):
    rules = book(game)
    reading = rules.defaults | {number: 13}

    def departures():
        return {name: value for name, value in reading.items() if value != rules.defaults[name]}

    with opened(browser, tmp_path, rules_html(rules, {number: 13})) as page:
        for name, option in rules.options.items():
            for value in option.values:
                page.dispatch_event(f"[name={name}][value='{value_text(value)}']", "click")
                reading[name] = value
                assert shown(page, rules) == departures()
        for typed in ("9", "-4", ""):
            page.fill(f"[data-option={number}]", typed)
            assert shown(page, rules)[number] == 9
        for profile in rules.profiles:
            options = rules.profiles[profile].options
            page.click(f"[data-profile='{profile}']")
            reading = options
            assert shown(page, rules) == departures()


def test_a_phone_opens_on_the_choice_of_reading_and_the_examples_follow_it(browser, tmp_path):
    html = rules_html(book(SPITE), book(SPITE).profiles["classic"].options)
    with opened(browser, tmp_path, html, viewport={"width": 360, "height": 740}) as page:
        tops = [page.locator(one).first.bounding_box()["y"] for one in ("[data-profile]", ".rule")]
        assert tops[0] < tops[1] < 650
        assert page.inner_text("[aria-pressed=true]") == "classic"
        refused, allowed = (page.locator(f"[id='example-sm.stock-opens{end}']") for end in ("", "-true"))
        assert allowed.is_visible() and not refused.is_visible()
        page.click("[data-profile=as-written]")
        assert refused.is_visible() and not allowed.is_visible()
        page.click("[data-profile=skip-bo]")
        assert "162 cards" in page.inner_text("main") and "104" not in page.inner_text("[id='sm.deck']")
        page.check("#Others")
        assert refused.inner_text().startswith("With stock_opens=false: ")


@pytest.mark.parametrize("game", [SPITE, MATCH])
def test_the_sheet_prints_on_one_or_two_pages(browser, tmp_path, game):
    with opened(browser, tmp_path, sheet_html(book(game), {})) as page:
        assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) in (1, 2)
