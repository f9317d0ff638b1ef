"""Every position that `explain` gives is replayed on the interpreter."""

import shlex
from itertools import combinations

import pytest
from tablelaw.compiled.game import game_for
from tablelaw.generate.selfplay import Keyed
from tablelaw.option_values import parse_options
from tablelaw.report.explain import explanation_json, explanation_lines
from tablelaw.rules.compare_states import differences
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import load_rulebook
from tablelaw.tools.explain.explanation import explain
from tablelaw.tools.explain.question import looked_up
from tablelaw.tools.explain.text_search import search

from .running import MATCH, SPITE, copy, plant, result, run
from .shedding import shedding

QUICK = {"stock_opens", "ace_rank", "target", "sm.complete", "mc.hand-limit", "sm.over"}
SET = {
    "trim_at": "draw",
    "end_at": "draw",
    "character_counts": "draw",
    "target": "scored_pieces",
    "mc.target": "scored_pieces",
    "mc.hand-limit": "draw",
}
SET["discard_wild"] = "must_play"  # A king always fits, so under the duty it is never discarded.


def subjects(part):
    return [
        pytest.param(game, name, marks=() if name in QUICK else pytest.mark.slow)
        for game in (SPITE, MATCH)
        for name in getattr(load_rulebook(game), part)
        if not name.endswith(".shuffle") and name not in ("stock_order", "players")
    ]


def replayed(book, options, position, seed):
    """The state after, or the first clause broken, from the JSON alone."""
    game, codec = game_for(book, parse_options(book, options)), Codec(book)
    if position["move"] is None:
        return game.deal(Keyed(seed))
    state, move = codec.read_state(position["state"]), codec.read_move(position["move"])
    assert not game.violations(state)
    rows = game.objections(state, move)
    return (rows[0].clause, []) if rows else game.apply(state, move, Keyed(seed))


def positions(book, name):
    explanation = explain(book, {}, name)
    assert explanation.scenes
    assert "In this " in "\n".join(explanation_lines(explanation))
    for scene, position in zip(explanation.scenes, explanation_json(explanation)["positions"], strict=True):
        assert list(position["options"]) == ([SET[name]] if name in SET else [])
        yield position, scene.seed


def told(book, outcome):
    return Codec(book).read_state(outcome["state"]) if outcome["accepted"] else outcome["because"]


def values_parted(book, name):
    parted = set()
    for position, seed in positions(book, name):
        found = {}
        for outcome in position["outcomes"]:
            value = outcome["value"]
            found[value] = replayed(book, position["options"] | {name: value}, position, seed)[0]
            assert found[value] == told(book, outcome)
            assert outcome["accepted"] or outcome["reason"]
        for one, other in combinations(found, 2):
            refused = [isinstance(found[value], str) for value in (one, other)]
            if refused[0] != refused[1] or (not any(refused) and differences(book, found[one], found[other])):
                parted.add((one, other))
    return parted


@pytest.mark.thorough(every=3)
@pytest.mark.parametrize(("game", "name"), subjects("options"))
def test_every_two_values_of_an_option_part(game, name):
    book = load_rulebook(game)
    parted, values = values_parted(book, name), book.options[name].values
    # `later` only allows an engine more than `when-empty` does. The reference plays both alike.
    assert parted == set(combinations(values, 2)) - {("when-empty", "later")} if values else len(parted) == 1


@pytest.mark.thorough(every=3)
@pytest.mark.parametrize(("game", "clause"), subjects("clauses"))
def test_a_clause_decides_its_position(game, clause):
    book = load_rulebook(game)
    for position, seed in positions(book, clause):
        after, fired = replayed(book, position["options"], position, seed)
        assert after == told(book, position["outcomes"][0])
        if "view" in position:
            assert None in position["view"]["players"][1 - position["player"]]["hand"]
        elif isinstance(after, str):
            assert after == clause
        else:
            rows = [book.effects[index] for index in fired]
            assert any(clause in (row.clause, row.arrives) for row in rows)


def test_each_number_of_players_gets_a_deal():
    found = result("explain", SPITE, "players")["positions"]
    seats = [(one["options"]["players"], len(one["outcomes"][0]["state"]["players"])) for one in found]
    assert seats == [(2, 2), (3, 3)]


def test_the_position_is_as_small_as_the_rules_allow():
    [position] = result("explain", SPITE, "sm.stock-opens")["positions"]
    assert len(position["state"]["draw"]) == 104 - 3


@pytest.mark.slow
def test_a_rulebook_needs_no_examples_and_may_have_options_of_its_own(tmp_path):
    folder = copy(tmp_path, examples=False)
    option = "  shy: {kind: house, clause: sm.discard, question: Q, source: S, values: {false: A, true: B}}\n"
    plant(folder / "rulings.yaml", "  must_play:\n", option + "  must_play:\n")
    plant(
        folder / "rules.yaml",
        "that: not (me.hand and (can(",
        "that: shy and not must_play or not (me.hand and (can(",
    )
    [position] = result("explain", folder, "shy", "--set", "must_play=false")["positions"]
    assert position["move"]["type"] == "pass"
    assert [outcome["accepted"] for outcome in position["outcomes"]] == [False, True]


def test_it_names_the_setting_that_it_took():
    assert "with --set draw=each-turn:" in run("explain", MATCH, "mc.hand-limit").stdout


def test_it_says_why_there_is_no_position():
    assert "No one position shows" in run("explain", SPITE, "sm.shuffle").stdout
    assert "keeps a pile in order" in run("explain", SPITE, "stock_order").stdout
    assert "never applies" in run("explain", MATCH, "mc.hand-limit", "--set", "draw=refill").stdout


def test_it_gives_the_basis_and_the_source():
    text = " ".join(run("explain", SPITE, "sm.shuffle").stdout.split())
    assert "basis implied." in text and "source Section 8" in text and "Malice), in Persian" in text
    data = result("explain", MATCH, "mc.target", "--set", "target=1")
    assert (data["basis"], [one["basis"] for one in data["rulings"]]) == (
        "convention",
        ["convention", "stated"],
    )


def test_a_misspelt_id_gets_a_suggestion():
    done = run("explain", SPITE, "sm.stok-opens")
    assert done.exit_code == 2
    assert "Did you mean sm.stock-opens" in done.stderr


def test_the_game_goes_on_unless_the_clause_is_an_ending(tmp_path):
    book = shedding(tmp_path)
    [named], ending = explain(book, {}, "eight").scenes, explain(book, {}, "win").scenes[0]
    after, suit = named.outcomes[0].after, book.fields["suit"].base
    assert after[-1] is None and after[suit] != named.state[suit]
    assert ending.outcomes[0].after[-1] is not None


def test_a_clause_is_worded_under_the_options_of_its_position(tmp_path):
    explanation = explain(shedding(tmp_path), {}, "skip")
    assert explanation_lines(explanation)[:3] == [
        "skip  With --set skips=true: A queen skips a player.",
        "",
        "  otherwise  A queen is an ordinary card.",
    ]
    assert explanation_json(explanation)["text"] == "A queen skips a player."


def test_a_fight_is_followed_until_every_two_powers_end_it_differently():
    book = load_rulebook(MATCH)
    codec, parted = Codec(book), set()
    for position, seed in positions(book, "power"):
        lost = {}
        for outcome in position["outcomes"]:
            game, state = game_for(book, {"power": outcome["value"]}), told(book, outcome)
            for step in outcome.get("then", []):
                move = codec.read_move(step["move"])
                assert not game.objections(state, move)
                state = game.apply(state, move, Keyed(seed))[0]
                assert not differences(book, state, codec.read_state(step["state"]))
            lost[outcome["value"]] = [player["lost"] for player in codec.write_state(state)["players"]]
        parted |= {pair for pair in combinations(lost, 2) if lost[pair[0]] != lost[pair[1]]}
    assert len(parted) == 3


@pytest.mark.slow
def test_a_reshuffle_is_shown():
    text = run("explain", MATCH, "empty_deck").stdout
    reshuffled = text.split("empty_deck=reshuffle  ")[1].split("empty_deck=")[0]
    assert "draw gains" in reshuffled and "discard loses" in reshuffled


@pytest.mark.slow
def test_an_option_is_shown_by_its_own_clause_and_not_by_a_side_effect():
    [position] = result("explain", SPITE, "top_rank")["positions"]
    assert [max(map(len, one["state"]["centre"]), default=0) for one in position["outcomes"]] == [0, 12]


def test_a_refusal_gives_its_reason():
    [position] = result("explain", SPITE, "stock_opens")["positions"]
    refused, accepted = position["outcomes"]
    assert "is empty" in refused["reason"]
    assert accepted["state"]["result"] is None
    assert refused["reason"] in run("explain", SPITE, "stock_opens").stdout


@pytest.mark.parametrize(
    ("game", "words", "best"),
    [
        (SPITE, "draw pile runs out", "sm.exhaustion"),
        (MATCH, "draw pile runs out", "mc.exhaustion"),
        (MATCH, "What if the DECK ran out?", "mc.exhaustion"),
        (SPITE, "Can I dig out a card that is buried in one of my discard piles?", "sm.discard-top"),
        (MATCH, "What happens when the attacker and the defender play the same number?", "mc.fight"),
        (SPITE, "who goes first", "sm.starter"),
        (SPITE, "see my opponent's hand", "sm.hidden"),
        (MATCH, "passing", "mc.pass"),
        (MATCH, "losing kings", "mc.king-lost"),
        (SPITE, "Who goes first at the start of the game?", "sm.starter"),
        (MATCH, "How many points do I get for retiring one of my pieces?", "mc.pieces"),
    ],
)
def test_words_find_what_bears_on_them_quoted_or_not(game, words, best):
    matches = result("explain", game, words)["matches"]
    assert matches[0]["name"] == best and len(matches) <= 3
    assert result("explain", game, *words.split())["matches"] == matches


def test_the_forms_of_a_word_find_the_same():
    for forms in ["king Kings", "ace aces", "complete completed completing", "win wins winning won"]:
        found = [search(load_rulebook(SPITE), {}, word)[0] for word in forms.split()]
        assert found[0] and all(one == found[0] for one in found)


def test_a_match_has_a_command_that_shows_it_under_the_same_reading(tmp_path):
    folder = copy(tmp_path).rename(tmp_path / "my rules")
    first = result("explain", folder, "shuffling", "--profile", "classic", "--set", "jokers=2")["matches"][0]
    words = shlex.split(first["command"])
    assert words[-4:] == ["--profile", "classic", "--set", "jokers=2"]
    assert result(*words[1:])["text"] == first["text"]


def test_a_word_that_is_an_option_shows_it_and_then_the_rest():
    data = result("explain", SPITE, "jokers")
    names = [match["name"] for match in data["matches"]]
    assert data["positions"] and "sm.wild" in names and "jokers" not in names
    text = run("explain", SPITE, "jokers").stdout
    assert text.index("In this deal") < text.index("Other rules on")
    assert not result("explain", SPITE, "ace_rank")["matches"]


@pytest.mark.parametrize("words", ["xyzzy", "", "the", "purple monkey cards", "stok-opens", "sm.king", "?"])
def test_nonsense_is_refused(words):
    done = run("explain", SPITE, words)
    assert done.exit_code == 2
    assert f"nothing in {SPITE} fits {words!r}" in done.stderr


def test_words_are_found_in_any_rulebook_and_unknown_ones_are_named(tmp_path):
    question = looked_up(shedding(tmp_path), {}, "queens skipping wombats")
    assert "skip" in [match.subject for match in question.matches[:2]]
    assert question.unknown == ["wombats"]
