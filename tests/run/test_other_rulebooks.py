"""What rulebooks of other games showed, on a small game whose engine shares no code with the product."""

import json
import random
from itertools import count

import pytest
import tablelaw
from tablelaw.cases.examples import examples
from tablelaw.cases.short_form import in_cards
from tablelaw.engines import Launch
from tablelaw.judge.fairness import Fairness, Sample
from tablelaw.judge.reported_draws import Draw
from tablelaw.judge.standard import Standard
from tablelaw.live.session import Session
from tablelaw.rules.compare_states import census
from tablelaw.rules.loading import load_rulebook
from tablelaw.run.case_steps import run_examples
from tablelaw.yaml_json import dump_yaml, parse_yaml, plain

from tests.docs.test_manual import blocks
from tests.run.checks import clauses
from tests.sample_engines import spite
from tests.sample_engines.dialects import SPITE, Dialect
from tests.tools.running import result as command_result
from tests.tools.running import run

CARDS = list("ABCDEF")
TURN_UP = {"clause": "deal", "draw": 1, "from": "deck", "to": "pile"}
TAKE = {"draw": 1, "from": "deck", "to": "hand"}


def rulebook(folder, turn_up=(TURN_UP,), take=(TAKE,), final=False, core=False):
    """One card is turned up and one is dealt, so there are 30 deals. The player takes two more."""
    zones = {"deck": "bag", "hand": "bag", "pile": "pile", "out": "bag"}
    rules = {
        "format": 1,
        "id": "take",
        "title": "Take",
        "players": 1,
        "kinds": {"cards": {"clause": "deal", "attributes": {"rank": {"values": CARDS}}}},
        "zones": {
            name: {"clause": "deal", "holds": "cards", "shape": shape, "optional": name == "out"}
            for name, shape in zones.items()
        },
        "variables": {
            "turn": {"clause": "take", "type": "seat", "start": 0},
            "mark": {"clause": "mark", "type": "number", "start": 0},
            "waits": {"clause": "wait", "type": "number", "start": 0, "optional": True},
            "score": {"clause": "score", "type": "number", "start": 0, "final": final},
        },
        "properties": {"result": "end", "fair": "fair"},
        "setup": [
            {"clause": "deal", "create": CARDS, "to": "deck"},
            *({"clause": "deal"} | row for row in turn_up),
            {"clause": "deal"} | TAKE,
            {"clause": "mark", "set": {"mark": 1}},
        ],
        "always": [{"clause": "end", "that": "not over"}],
        "moves": {
            "take": {
                "clause": "take",
                "effects": [
                    *take,
                    {"clause": "wait", "set": {"waits": 0}},
                    {"clause": "score", "when": "len(deck) == 2", "add": {"score": "len(hand)"}},
                    {"clause": "end", "when": "len(deck) == 2", "winner": 0},
                ],
            },
            "wait": {
                "clause": "wait",
                "require": [{"clause": "patience", "that": "waits < 2"}],
                "effects": [{"add": {"waits": 1}}],
            },
        },
    }
    names = ["deal", "take", "mark", "wait", "patience", "score", "end", "fair"]
    texts = {name: {"text": name, "core": core and name == "score"} for name in names}
    (folder / "rules.yaml").write_text(dump_yaml(json.loads(json.dumps(rules))), "utf-8")
    (folder / "clauses.yaml").write_text(dump_yaml({"format": 1, "clauses": texts}), "utf-8")
    return folder


class Take:
    """It has no seed. Each test gives all the lives of its engine one generator."""

    worth = 1

    def __init__(self, chance):
        self.chance = chance

    def new(self, seed):
        self.deck = self.shuffled()
        self.pile, self.hand = [self.deck.pop()], [self.deck.pop()]
        self.mark, self.waits, self.score, self.result = 1, 0, 0, None

    def shuffled(self):
        return self.chance.sample(CARDS, len(CARDS))

    def state(self):
        shown = ("deck", "hand", "pile", "mark", "score", "result")
        return {"turn": 0} | {name: getattr(self, name) for name in shown}

    def apply(self, move):
        if self.result or (move["type"] == "wait" and self.waits >= 2):
            return False
        if move["type"] == "wait":
            self.waits += 1
            return True
        self.take()
        if len(self.deck) == 2:
            self.score, self.result = self.worth * len(self.hand), {"winner": 0}
        return True

    def take(self):
        self.hand.append(self.deck.pop())
        self.waits = 0


def checked(folder, engine, games=12):
    chance = random.Random(1)
    return tablelaw.check(folder, lambda: engine(chance), seed=1, games=games)


class TenTimes(Take):
    worth = 10


def test_a_final_score_is_compared(tmp_path):
    folder = rulebook(tmp_path, final=True)
    assert clauses(checked(folder, TenTimes)) == {"score"}
    result = checked(folder, Take)
    assert (result.verdict, list(result.untested)) == ("conforms", ["engine.malformed"])


def test_a_final_score_cannot_be_left_out(tmp_path):
    class Silent(Take):
        def state(self):
            return {k: v for k, v in super().state().items() if k != "score" or not self.result}

    assert checked(rulebook(tmp_path), Silent).verdict == "conforms"
    assert clauses(checked(rulebook(tmp_path, final=True), Silent)) == {"engine.protocol"}


@pytest.mark.parametrize(("core", "verdict"), [(False, "conforms"), (True, "inconclusive")])
def test_a_score_that_is_not_compared_leaves_its_clause_untested(tmp_path, core, verdict):
    result = checked(rulebook(tmp_path, core=core), TenTimes)
    assert (result.verdict, list(result.untested), result.coverage["score"]) == (
        verdict,
        ["score", "engine.malformed"],
        0,
    )
    assert all("`final: true`" in why for why in (result.untested["score"], *result.reasons))


@pytest.mark.parametrize("final", [False, True])
def test_lint_says_why_a_score_is_not_compared(tmp_path, final):
    notes = command_result("lint", rulebook(tmp_path, final=final), "--games", 2)["notes"]
    told = [note["message"] for note in notes if note["kind"] == "not-compared"]
    assert ["leaves score untested" in text and "`final: true`" in text for text in told] == [True][final:]


def test_an_unseeded_engine_of_few_deals_is_fair_after_a_crash(tmp_path):
    moves = count()

    class CrashesOnce(Take):
        def take(self):
            assert next(moves) != 10
            super().take()

    result = checked(rulebook(tmp_path), CrashesOnce, games=60)
    assert clauses(result) == {"engine.crash"}
    assert result.coverage["fair"] > 300


@pytest.mark.parametrize(("weights", "alarm"), [([1] * 6, False), ([6, 1, 1, 1, 1, 1], True)])
def test_two_workers_that_share_few_deals_are_weighed_rightly(tmp_path, weights, alarm):
    book, chance = load_rulebook(rulebook(tmp_path)), random.Random(1)
    fairness, slots = Fairness(book, seeded=False), (book.fields["deck"].base, book.fields["pile"].base)
    for number in range(2000):
        # The first life has dealt few of the deals when the second begins.
        life = number > 2 and (number < 1000 or number // 17 % 2)
        sample = Sample(number, life, (Draw(tuple(CARDS), tuple(chance.choices(CARDS, weights)), *slots),))
        sample.dealt(book)
        fairness.add(sample)
    assert (fairness.alarm() is not None, fairness.deals) == (alarm, 2000)


class MarksAnAce(Take):
    def new(self, seed):
        super().new(seed)
        self.mark += self.pile[0] in "AB"


class DealsMoreOnAnAce(Take):
    def new(self, seed):
        super().new(seed)
        if self.hand[0] in "AB":
            self.take()


class CannotDealAnAce(Take):
    def new(self, seed):
        super().new(seed)
        assert self.pile[0] not in "AB"


class MarksATakenAce(Take):
    def take(self):
        super().take()
        self.mark += self.hand[-1] in "ABC"


class PilesATakenAce(Take):
    def take(self):
        super().take()
        if self.hand[-1] in "ABC":
            self.pile.append(self.hand.pop())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("engine", "games", "weighed"),
    [
        (MarksAnAce, 60, True),
        (DealsMoreOnAnAce, 60, False),
        (CannotDealAnAce, 250, False),
        (MarksATakenAce, 200, True),
        (PilesATakenAce, 300, True),
    ],
)
def test_cards_that_break_another_clause_do_not_make_the_rest_look_biased(tmp_path, engine, games, weighed):
    result = checked(rulebook(tmp_path), engine, games)
    assert result.failures
    assert "fair" not in clauses(result)
    assert result.coverage["fair"] or not weighed


def test_a_bias_is_found_beside_a_wrong_deal(tmp_path):
    class Stacked(MarksAnAce):
        def shuffled(self):
            return max(super().shuffled(), super().shuffled(), super().shuffled(), key=lambda deck: deck[-1])

    assert clauses(checked(rulebook(tmp_path), Stacked, 40)) == {"mark", "fair"}


@pytest.mark.parametrize(("put_back", "failed"), [("A", set()), ("AB", {"fair"}), ("", {"deal"})])
def test_the_recipe_for_a_card_that_is_put_back(tmp_path, put_back, failed):
    class PutsBack(Take):
        def shuffled(self):
            deck = super().shuffled()
            return self.shuffled() if deck[-1] in put_back else deck

    [recipe] = [block for block in blocks("tables.md", "yaml") if "unwanted" in block]
    result = checked(rulebook(tmp_path, turn_up=plain(parse_yaml(recipe, "tables.md"))), PutsBack, 40)
    assert clauses(result) == failed
    assert "fair" not in result.untested or failed == {"deal"}


def test_a_drawn_card_is_played_in_a_move_of_its_own(tmp_path):
    class InTwoMoves(Take):
        def new(self, seed):
            super().new(seed)
            self.out = []

        def state(self):
            return super().state() | {"out": self.out}

        def apply(self, move):
            if bool(self.out) != (move["type"] == "place") or self.result:
                return False
            if self.out:
                (self.pile if self.out == ["C"] else self.hand).append(self.out.pop())
                self.result = {"winner": 0} if len(self.deck) == 2 else None
            else:
                self.out = [self.deck.pop()]
            return True

    path = rulebook(tmp_path) / "rules.yaml"
    away = {"move": "top(out)", "from": "out"}
    placing = [
        away | {"when": "'C' in out", "to": "pile", "else": [away | {"to": "hand"}]},
        {"clause": "end", "when": "len(deck) == 2", "winner": 0},
    ]
    moves = {
        name: {"clause": "take", "require": [{"clause": "take", "that": that}], "effects": effects}
        for name, that, effects in [("take", "not out", [TAKE | {"to": "out"}]), ("place", "out", placing)]
    }
    path.write_text(dump_yaml(plain(parse_yaml(path.read_text("utf-8"), "")) | {"moves": moves}), "utf-8")
    result = checked(tmp_path, InTwoMoves)
    assert (result.verdict, "fair" in result.untested) == ("conforms", False)


def test_a_rulebook_that_plays_a_drawn_card_at_once_is_refused(tmp_path):
    class PlaysAtOnce(Take):
        def take(self):
            super().take()
            if self.hand[-1] == "C":
                self.pile.append(self.hand.pop())

    fits = {"when": "'C' in hand and not held", "move": "'C'", "from": "hand", "to": "pile"}
    folder = rulebook(tmp_path, take=[{"let": {"held": "'C' in hand"}}, TAKE, fits])
    with pytest.raises(
        tablelaw.InputError, match=r"rules.yaml:\d+: this row moves a card that line \d+ drew"
    ):
        checked(folder, PlaysAtOnce)
    assert run("check", folder, "reference", "--games", 12, "--seed", 1).exit_code == 2


class ForgetsToTake(Take):
    def apply(self, move):
        if move["type"] == "take" and self.waits == 1:
            return True
        return super().apply(move)


class WaitMarks(Take):
    def apply(self, move):
        if move["type"] == "wait" and self.waits == 1 and self.mark == 1 and not self.result:
            self.mark = 2
            return True
        return super().apply(move)


class ListsItsMoves(WaitMarks):
    def legal(self):
        types = [] if self.result else ["take", "wait"] if self.waits < 2 else ["take"]
        return [{"type": name, "player": 0} for name in types]


@pytest.mark.parametrize("engine", [ForgetsToTake, WaitMarks, ListsItsMoves])
def test_one_failure_leaves_no_stale_count_to_accuse_the_engine(tmp_path, engine):
    result = checked(rulebook(tmp_path), engine, 40)
    assert len(result.failures) == 1
    assert "patience" not in clauses(result)


def test_a_count_that_is_left_out_is_still_checked_beside_another_fault(tmp_path):
    class AlsoPatient(MarksATakenAce):
        def apply(self, move):
            self.waits = 0
            return super().apply(move)

    assert clauses(checked(rulebook(tmp_path), AlsoPatient, 40)) == {"mark", "patience"}


@pytest.fixture(scope="module")
def positions():
    return [case for case in examples(load_rulebook(SPITE)) if case.state and case.book.players == 2]


def ran(cases, engine=spite.Spite, **options):
    """How many examples ran, the note on them, and how many of their steps were wrong."""
    launch = Launch.local(lambda: Dialect(engine(**options), ["load"]))
    with Session(Standard(load_rulebook(SPITE), options), launch) as session:
        note = run_examples(session, cases)
        return int(note.split()[1]), note, session.guessed.wrong


@pytest.mark.parametrize("options", [spite.SKIP_BO, {"copies": 6, "wilds": 4}])
def test_the_examples_run_in_the_cards_of_another_deck(positions, options):
    number, _, wrong = ran(positions, **options)
    assert (number, wrong) == (ran(positions)[0], 0)
    assert number > 40


def test_the_examples_find_a_fault_in_another_deck(positions):
    class NoKings(spite.Spite):
        def apply(self, move):
            return move.get("card") != "K" and super().apply(move)

    assert ran(positions, NoKings, **spite.SKIP_BO)[2]


def test_examples_with_a_card_that_the_deck_lacks_are_counted(positions):
    number, note, wrong = ran(positions, without_rank="7")
    assert (0 < number < 40, wrong) == (True, 0)
    assert f"Left out {len(positions) - number}: the position cannot arise" in note


def test_a_position_takes_cards_with_no_suit_beside_its_own(positions):
    book = load_rulebook(SPITE)
    kind, draw = book.kinds["cards"], book.fields["draw"].base
    for case in positions:
        other = (*case.state[:draw], (*case.state[draw], "K", "K"), *case.state[draw + 1 :])
        moved = in_cards(book, case.state, case.rest, other)
        assert census(book, kind, moved) == census(book, kind, other)
        changed = [slot.path for slot in book.slots if moved[slot.index] != case.state[slot.index]]
        assert changed == [case.rest["cards"]]
