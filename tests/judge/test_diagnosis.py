"""The laws of the verdict and of the diagnosis, on recorded steps."""

import json
import re
from collections import Counter
from functools import partial
from itertools import count, pairwise
from random import Random

import pytest
import tablelaw
from tablelaw.compiled.game import game_for
from tablelaw.judge.condition_terms import holds
from tablelaw.judge.record import Played, Record
from tablelaw.judge.result import Known
from tablelaw.judge.standard import Standard
from tablelaw.judge.verdict import conclude
from tablelaw.report.result_json import result_json
from tablelaw.report.result_terminal import result_text
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.steps import Step

from tests.judge.recorded import game, random_games
from tests.run.checks import checked, heads, house, inferred, verdict_on
from tests.sample_engines import combined as more
from tests.sample_engines import match_faults
from tests.sample_engines import spite_faults as faults
from tests.sample_engines.combined import combined
from tests.sample_engines.dialects import MATCH, SPITE
from tests.sample_engines.lifelike import Subject
from tests.sample_engines.spite import CLASSIC, Spite, rank


def engines(quick, more):
    rest = (
        pytest.param(n, marks=[pytest.mark.slow, pytest.mark.thorough(every=20)]) for n in range(quick, more)
    )
    return pytest.mark.parametrize("number", [*range(quick), *rest])


def without_lines(result):
    text = (
        json.dumps(result_json(result) | {"seconds": 0, "date": 0})
        + result_text(result).rpartition("moves,")[0]
    )
    return re.sub(r"t\.jsonl:\d+(, and first at \S+)?", "", text)


@engines(3, 200)
def test_the_order_of_games_changes_nothing_but_line_numbers(tmp_path, number):
    games = random_games(number)
    order = [*Random(number).sample(games[1:], len(games) - 1), games[0]]
    assert without_lines(verdict_on(games, tmp_path)) == without_lines(verdict_on(order, tmp_path))


def moves_of(games):
    return [(one["state"], two) for lines in games for one, two in pairwise(lines)]


def from_positions(steps, rulebook=SPITE, seeds=None, **standard):
    """The result for some moves, each from a state of its own that is no deal. `seeds` names their games."""
    book = load_rulebook(rulebook)
    codec, record = Codec(book), Record(Standard(book, **standard))
    for (before, line), seed in zip(steps, seeds or count(), strict=False):
        record.begin(Played(seed, True, start := codec.read_state(before), []))
        record.add(
            Step(start, codec.read_move(line["move"]), line["accepted"], codec.read_state(line["state"]))
        )
    return conclude(record, "verify", False)


def differs(rules, before, line):
    """Whether a correct engine does otherwise, as far as chance leaves that plain."""
    twin = Spite(**rules)
    twin.load(before)

    def plain(state):
        sides = [(side["stock"], len(side["hand"]), sorted(side["discards"])) for side in state["players"]]
        piles = sorted(state["centre"]), len(state["draw"]), len(state["aside"])
        return state["result"] or (sides, piles, state["turn"])

    return twin.apply(line["move"]) != line["accepted"] or plain(twin.state()) != plain(line["state"])


COUNTED = [
    faults.CompletedPileVanishes,
    faults.TwoOpensPile,
    faults.DiscardedKingBecomesNumber,
    faults.TurnEndsWithoutDiscard,
    faults.WinsOneCardEarly,
    faults.DiscardLandsElsewhere,
    more.NoKingOnKing,
    more.NoDiscardOnEqualRank,
]


@engines(4, 64)
def test_a_count_is_exact_and_no_step_contradicts_a_condition(tmp_path, number):
    rules = CLASSIC | {"stock_size": 8}
    games = [game(partial(COUNTED[number % 8], **rules), 100 * number + at, 120) for at in range(10)]
    result = verdict_on(games, tmp_path, options=lambda book, declared: rules)
    # A game that is stuck is no step of its own.
    failures = [failure for failure in result.failures if failure.kind != "stuck"]
    codec, tables = Codec(result.book), game_for(result.book, rules)
    reference = tablelaw.Rules(SPITE, options=rules)
    wrong = [differs(rules, before, line) for before, line in moves_of(games)]
    assert sum(one.count for one in (*failures, *result.departures)) == sum(wrong)
    if not failures:
        return
    # A few of the fault's steps may also fit a house value that no step refutes.
    [failure], met = [one for one in failures if not one.house], 0
    housed = sum(one.count for one in failures if one.house)
    for (before, line), is_wrong in zip(moves_of(games), wrong, strict=True):
        # A condition is about the moves that break the same row alone, or else about legal ones.
        broken = reference.objections(before, line["move"])
        of_its_kind = broken == ([failure.clause] if failure.kind == "accepted" else [])
        step = Step(codec.read_state(before), codec.read_move(line["move"]), None, None)
        if failure.when and holds(tables, failure.when, step) and (is_wrong or of_its_kind):
            assert is_wrong or line["state"]["result"]
            met += is_wrong
    assert not failure.when or 0 <= met - failure.count <= housed


@pytest.mark.parametrize(
    "fault, when",
    [
        (faults.CompletedPileVanishes, "fires('sm.complete')"),
        (faults.WinsOneCardEarly, "len(me.stock) <= 2 and move == 'play_stock'"),
        (faults.TwoOpensPile, "card.rank == '2'"),
    ],
)
def test_a_plain_fault_gets_its_plain_condition(tmp_path, fault, when):
    games = [game(partial(fault, **CLASSIC, stock_size=4), seed, 120, 0.4) for seed in range(14)]
    assert [one.when for one in verdict_on(games, tmp_path).failures if not one.house] == [when]


def test_two_conditions_are_joined_with_or(tmp_path):
    class LosesTwoKinds(Spite):
        def put_on_discards(self, player, card, to):
            if rank(card) != "9" and len(self.hands[player]) != 1:
                super().put_on_discards(player, card, to)

    games = [game(partial(LosesTwoKinds, **CLASSIC), seed, 100) for seed in range(12)]
    [failure] = [one for one in verdict_on(games, tmp_path).failures if not one.house]
    assert failure.when.count(" or ") == 1 and "'9'" in failure.when and "len(me.hand)" in failure.when


@engines(2, 60)
def test_no_house_value_is_advised_that_more_steps_refute_than_need(tmp_path, number):
    random = Random(number)
    name, value = random.choice([("refill", "turn-end"), ("stock_opens", True), ("discard_wild", False)])
    base, share = {"must_play": False, "stock_size": 8}, random.random()
    games = [
        game(partial(Spite, **base, **({name: value} if random.random() < share else {})), 100 * number + at)
        for at in range(8)
    ]
    votes = Counter(
        differs(base, before, line) - differs(base | {name: value}, before, line)
        for before, line in moves_of(games)
    )
    advised = house(verdict_on(games, tmp_path))
    assert advised.keys() <= {"stock_size", name}
    assert name not in advised or votes[1] > votes[-1]
    assert name in advised or votes[-1] or not votes[1]


def test_a_value_that_a_few_steps_need_and_many_refute_is_a_fault(tmp_path):
    class RefillsAfterTheLastCard(Spite):
        def put_on_discards(self, player, card, to):
            super().put_on_discards(player, card, to)
            if len(self.hands[player]) <= 1:
                self.fill_hand(player)

    games = [game(partial(RefillsAfterTheLastCard, must_play=False), seed) for seed in range(6)]
    result = verdict_on(games, tmp_path)
    assert len(result.failures) == 1 and "refill" not in result_text(result)


def deals(rules_of, count=200):
    return [game(partial(Spite, **rules_of(seed)), seed, int(seed == 0)) for seed in range(count)]


def test_an_engine_that_plays_by_two_values_fails_with_both_counts(tmp_path):
    games = deals(lambda seed: {"ace_rank": ("low", "high")[seed % 2]})
    need = Counter()
    for seed, lines in enumerate(games):
        tops = [rank(side["stock"][-1]) for side in lines[0]["state"]["players"]]
        need[seed % 2] += tops.count("A") == 1
    result = verdict_on(games, tmp_path)
    [failure] = result.failures
    assert (result.verdict, failure.id) == ("fails", "sm.starter/ace_rank/changed-reading")
    assert failure.count <= min(need.values()) and f"in {failure.count} steps, and by" in failure.message
    assert "ace_rank" not in inferred(result)


def test_one_step_against_a_reading_is_enough(tmp_path):
    def has_an_ace_against_a_five(seed):
        sides = game(Spite, seed, 0)[0]["state"]["players"]
        return sorted(rank(side["stock"][-1]) for side in sides) == ["5", "A"]

    odd = next(filter(has_an_ace_against_a_five, range(1000)))
    assert verdict_on(deals(lambda seed: {"ace_rank": "high"}, 400), tmp_path).verdict == "conforms"
    mixed = deals(lambda seed: {"ace_rank": "low" if seed == odd else "high"}, 400)
    assert [failure.count for failure in verdict_on(mixed, tmp_path).failures] == [1]


def test_a_fault_that_also_shows_under_a_convention_is_one_finding(tmp_path):
    rules = CLASSIC | {"copies": 3, "wilds": 6, "stock_size": 8}
    games = [game(partial(faults.TurnEndsWithoutDiscard, **rules), seed, 150) for seed in range(30)]
    short = [
        line
        for before, line in moves_of(games)
        if len(before["draw"]) < 5 and line["move"]["type"] == "play_hand" and differs(rules, before, line)
    ]
    result = verdict_on(games, tmp_path, options=lambda book, declared: rules)
    assert short and (len(result.failures), result.departures) == (1, ())


def test_a_clause_passes_only_on_steps_that_could_have_told():
    rules = CLASSIC | {"copies": 3, "wilds": 6, "stock_size": 8}
    steps = moves_of(game(partial(Spite, **rules), seed, 200) for seed in range(40))
    last_cards = [
        (before, line)
        for before, line in steps
        if line["accepted"] and line["move"]["type"] == "play_hand" and not line["state"]["result"]
        if len(before["players"][before["turn"]]["hand"]) == 1
    ]
    idle = [step for step in last_cards if not step[1]["state"]["players"][step[0]["turn"]]["hand"]]
    verified = partial(from_positions, options=rules)
    assert idle and "sm.empty-hand" in verified(idle).untested
    assert verified(last_cards).coverage["sm.empty-hand"] <= len(last_cards) - len(idle)


def test_a_clause_whose_steps_are_reported_under_another_does_not_pass(tmp_path):
    games = [game(combined(more.NoKingOnKing, **CLASSIC, wilds=30), seed, 100) for seed in range(6)]
    result = verdict_on(games, tmp_path)
    assert "sm.hand/refused" in heads(result) and "sm.hand/refused" in result.untested["sm.stock"]


def test_a_frequent_fault_hides_no_house_rule_with_the_same_symptom():
    make = partial(faults.MovesOutOfTurn, must_play=False, stock_opens=True)
    steps = moves_of(game(make, seed, 100, 0.9) for seed in range(100))
    accepted = [(at, line) for at, line in steps if line["accepted"] and line["move"]["player"] != at["turn"]]
    firsts = moves_of(game(make, seed, 1, 0) for seed in range(100))
    opened = next(step for step in firsts if step[1]["move"]["type"] == "play_stock")
    assert len(accepted) > 100
    assert house(from_positions([*accepted, opened])) == {"stock_opens": True}


def test_no_house_value_gains_by_ruling_out_a_position_in_which_the_engine_failed():
    engine, steps = faults.PlayedKingBecomesNumber(must_play=False), []
    for pile in (["AS", "KS"], ["AS"]):
        engine.new(1)
        state = engine.state()
        sides = state["players"]
        cards = [*state["draw"], *(card for side in sides for card in side["stock"] + side["hand"])]
        for card in (*pile, "KH", "9C", "4S", "8C"):
            cards.remove(card)
        state |= {"centre": [pile, [], [], []], "draw": cards, "turn": 0}
        sides[0] |= {"stock": ["9C"], "hand": ["KH", "8C"]}
        sides[1] |= {"stock": ["4S"], "hand": []}
        engine.load(state)
        move = {"type": "play_hand", "player": 0, "card": "KH", "to": 0}
        steps.append((state, {"move": move, "accepted": engine.apply(move), "state": engine.state()}))
    [failure] = from_positions(steps, detect=True).failures
    assert (failure.id, failure.count) == ("sm.deck/conservation/changes", 2)


@pytest.mark.slow
@pytest.mark.thorough
def test_a_list_competes_with_another_value_that_explains_the_same_refusals():
    pair = faults.PlayedKingBecomesNumber, faults.TurnEndsWithoutDiscard
    rules = {"wild_not": ("A",), "hand_size": 4, "stock_opens": True, "discard_opens": True}
    engine = Subject(SPITE, pair, rules, ("seed", "load")).engine(1000)
    found = inferred(tablelaw.check(SPITE, engine, detect=True, seed=1, games=24))
    assert rules.items() <= found.items() and "top_rank" not in found


def test_a_misplaced_move_that_ends_the_game_is_no_finding_of_its_own():
    engine, games = match_faults.FirstFreeFileUsed(draw="refill"), []
    for seed, left in ((1, 1), (2, 9), (3, 9)):
        engine.new(seed)
        state = engine.state()
        mover = state["turn"]
        other, row = state["players"][1 - mover], -mover
        # An attack draws no card, but an entry on a free file has the other player draw the last.
        state["board"][1][row] = "bw"[mover] + other["reserve"].pop()
        state["discard"], state["draw"] = [other["hand"].pop(), *state["draw"][left:]], state["draw"][:left]
        engine.load(state)
        move = {"type": "enter", "player": mover, "card": state["players"][mover]["hand"][0], "file": 1}
        games.append((state, {"move": move, "accepted": engine.apply(move), "state": engine.state()}))
    assert games[0][1]["state"]["result"]
    options = {"draw": "refill", "empty_deck": "end", "last_row": "wait"}
    [failure] = from_positions(games, MATCH, options=options).failures
    assert (failure.id, failure.count) == ("mc.enter/file/ignored", 3)


def test_no_reading_passes_an_engine_by_ruling_out_the_position_in_which_it_fails():
    """Under `draw=replace` the first steps are departures, and no hand holds the four cards of the last."""
    engine, steps = match_faults.RetiringScoresOne(draw="refill"), []
    for seed in range(3):
        engine.new(seed)
        for kind in ("enter", "enter", "retire")[: 1 + seed]:
            before, move = (
                engine.state(),
                next(
                    move
                    for move in engine.legal()
                    if move["type"] == kind and move.get("card", "Q")[0] not in "KP"
                ),
            )
            steps.append((before, {"move": move, "accepted": engine.apply(move), "state": engine.state()}))
    played = [step for step in steps if all(len(side["hand"]) == 5 for side in step[0]["players"])]
    assert heads(from_positions([*played, steps[-1]], MATCH, options={"last_row": "wait"})) == {
        "mc.retire/state"
    }


@pytest.mark.parametrize(("rules", "longer"), [({}, -7), ({}, 12), ({"stock_size": 13}, 12)])
def test_a_stock_of_the_wrong_size_adds_no_house_rule_and_hides_none(tmp_path, rules, longer):
    class Uneven(Spite):
        def stock_size(self, player):
            return super().stock_size(player) + longer * player

    result = verdict_on([game(partial(Uneven, **rules), seed, 3) for seed in range(30)], tmp_path)
    assert ([one.id for one in result.failures if not one.house], house(result)) == (["sm.deal/deal"], rules)


@pytest.mark.parametrize("size", [12, 25])
def test_another_size_than_the_one_that_is_set_is_worded_as_a_size(tmp_path, size):
    for seed in range(8):
        games = [game(partial(Spite, stock_size=size), seed, 3)]
        [failure] = verdict_on(games, tmp_path, options=lambda book, declared: {"stock_size": 20}).failures
        assert f"stock has {size} cards, and should have 20" in failure.message


@pytest.mark.slow
def test_an_unchanged_fault_stays_excused_where_its_rarer_conditions_are_met_more_often():
    rare = ("2H", "5S", "9D", "JC")

    class Loses(Spite):
        def put_on_discards(self, player, card, to):
            if to > 0 and card not in rare:
                super().put_on_discards(player, card, to)

    steps = moves_of(game(partial(Loses, **CLASSIC), seed, 40, 0) for seed in range(200))
    discards = [step for step in steps if step[1]["move"]["type"] == "discard"]
    [listed] = from_positions(discards, options=CLASSIC, listing=True).failures
    richer = [step for step in discards if step[1]["move"]["card"] in rare] + discards[:600]
    [again] = from_positions(richer, options=CLASSIC, known=[listed.entry]).failures
    assert again.known, listed.entry


@pytest.mark.parametrize(("games", "known"), [(2, True), (30, False)])
def test_positions_that_are_loaded_after_one_game_count_once_toward_a_rate(games, known):
    class Loses(Spite):
        def put_on_discards(self, player, card, to):
            pass

    def discards(make):
        steps = moves_of(game(partial(make, **CLASSIC), seed, 12, 0) for seed in range(10))
        return [step for step in steps if step[1]["move"]["type"] == "discard"]

    steps, seeds = discards(Loses)[:30] + discards(Spite), [*range(games)] * 200
    entry = Known("sm.deck/conservation/loses", steps=20, rate=0.01)
    [failure] = from_positions(steps, seeds=seeds, options=CLASSIC, known=[entry]).failures
    assert (failure.count, failure.known) == (30, known)


@pytest.mark.slow
def test_a_consequence_of_a_consequence_is_folded_under_the_cause():
    """The engine takes any card for a defence, so it refuses to yield, so no legal move is left."""
    fault = match_faults.AnyCardDefends
    result = checked(MATCH, partial(fault, **fault.reading), ("seed", "load"), games=6)
    assert {"engine.stuck/no-move", "mc.defend/refused"} <= {failure.id for failure in result.failures}
    assert heads(result) == {"mc.defend/require-2/accepted"}
