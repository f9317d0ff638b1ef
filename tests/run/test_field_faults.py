"""Engines with several faults and house rules at once get one finding for each cause."""

import json
from functools import partial
from random import Random

import pytest
import tablelaw
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from tablelaw.cases.files import read_case
from tablelaw.engines.naming import launch_of
from tablelaw.report.findings import check_command
from tablelaw.report.terminal import result_text
from tablelaw.run.cases import Replayer
from tablelaw.run.verify import verify

from tests.engines import combined as more
from tests.engines import spite_faults as faults
from tests.engines.combined import combined
from tests.engines.dialects import SPITE, Dialect
from tests.engines.spite import CLASSIC, Spite
from tests.reference.books import LEDUC, edited, toy
from tests.run.checks import checked, clauses, inferred

slow = pytest.mark.slow


def heads(result):
    return {failure.id for failure in result.failures if not failure.follows}


def house(result):
    return {name: value for failure in result.failures for name, value in failure.house.items()}


def test_a_king_that_cannot_start_a_pile_hides_no_house_rule_and_its_condition_is_told():
    result = checked(SPITE, combined(more.KingCannotOpen, **CLASSIC), detect=True, games=8)
    assert CLASSIC.items() <= inferred(result).items() and "centre_piles" not in inferred(result)
    [head] = [failure for failure in result.failures if not failure.follows]
    assert "wild(card)" in head.when or "'K'" in head.when
    assert "--profile classic" in check_command(result)
    assert result_text(result).startswith("Findings\n  sm.hand  the engine refused this legal move, when")


def test_a_wrong_deck_hides_no_house_rule_and_is_still_tested_for_fairness():
    result = checked(
        SPITE, combined(more.ShortOfOne, first_hand="at-deal", **CLASSIC), options=CLASSIC, games=8
    )
    assert heads(result) == {"sm.deck/invariant-1/deal", "sm.draw/first_hand/house-rule"}
    assert "missing A♠" in result.failures[0].message
    assert result.coverage["sm.shuffle"]


@slow
@pytest.mark.parametrize("seed", [1, 2])
def test_an_engine_with_no_limit_on_piles_fails_the_clause(seed):
    result = checked(SPITE, combined(more.NoCentreLimit, **CLASSIC), detect=True, games=10, seed=seed)
    assert "sm.centre-limit" in clauses(result) and "centre_piles" not in inferred(result)


@slow
def test_the_ending_is_reached_behind_a_frequent_fault():
    engine = combined(faults.PlayedKingBecomesNumber, faults.WinsOneCardEarly, **CLASSIC)
    assert clauses(checked(SPITE, engine, options=CLASSIC, games=6)) == {"sm.deck", "sm.win"}


def listed(tmp_path, first, later, features=(), games=10):
    """A run on the later engine, with other deals, under the list that the first gives."""
    known = tmp_path / "known.yaml"
    rules = CLASSIC | {"stock_size": 8}
    run = partial(tablelaw.check, SPITE, options=rules)
    run(lambda: Dialect(first(**rules), features), seed=1, games=3 * games, write_known_failures=known)
    return run(
        lambda: Dialect(later(**rules), features, first_deal=900), seed=2, games=games, known_failures=known
    )


@slow
@pytest.mark.parametrize(
    "fault", [more.NeverOver, more.NoKingOnKing, more.ShortOfOne, faults.FirstFittingPileUsed]
)
def test_a_list_keeps_an_unchanged_engine_green(tmp_path, fault):
    result = listed(tmp_path, fault, fault)
    assert (result.verdict, len(heads(result))) == ("conforms", 1)


@slow
@pytest.mark.parametrize(
    "first, later",
    [
        (more.NoKingOnKing, more.NoKingOnKingOrFive),
        (more.NoKingOnKing, combined(more.NoKingOnKing, faults.TwoOpensPile)),
        (faults.FirstFittingPileUsed, combined(faults.FirstFittingPileUsed, more.PileFromHandStays)),
    ],
    ids=["wider", "another", "behind it"],
)
def test_a_list_excuses_no_new_or_wider_fault(tmp_path, first, later):
    assert listed(tmp_path, first, later).verdict == "fails"


@pytest.mark.parametrize(
    "entry, known",
    [
        ("sm.open/*", True),
        ("sm.open/require-1/play_hand/accepted", True),
        ("{id: sm.open/*, when: \"card.rank == '2'\"}", True),
        ("{id: sm.open/*, when: \"card.rank == '3'\"}", False),
    ],
)
def test_patterns_conditions_and_released_ids(tmp_path, entry, known):
    (tmp_path / "k.yaml").write_text(f"format: 1\nfailures: [{entry}]")
    engine = partial(faults.TwoOpensPile, **CLASSIC)
    result = tablelaw.check(
        SPITE, engine, options=CLASSIC, seed=1, games=2, known_failures=tmp_path / "k.yaml"
    )
    assert {failure.known for failure in result.failures} == {known}


def test_a_condition_with_a_mistake_has_its_line(tmp_path):
    (tmp_path / "k.yaml").write_text("format: 1\nfailures:\n  - id: a\n    when: crad.rank == 'K'")
    with pytest.raises(tablelaw.InputError, match="k.yaml:4: when: .*unknown name crad"):
        tablelaw.check(SPITE, Spite, known_failures=tmp_path / "k.yaml")


@slow
def test_a_bare_engines_case_fails_again_and_passes_once_mended(tmp_path):
    def bare(make):
        return lambda: Dialect(make(**CLASSIC), ())

    result = tablelaw.check(
        SPITE, bare(faults.TwoOpensPile), options=CLASSIC, games=3, seed=1, save_cases=tmp_path
    )
    case = read_case(result.failures[0].case)
    for make, verdict in ((faults.TwoOpensPile, "fails"), (Spite, "conforms")):
        assert (
            Replayer(partial(launch_of, bare(make), case.book), {}, toward=True).replay(case).result.verdict
            == verdict
        )


def test_a_clause_whose_telling_probes_are_skipped_is_untested():
    class Shy(Spite):
        def apply(self, move):
            piles = self.discards[move["player"]]
            if (
                move["type"] == "play_discard"
                and move["card"] in piles[move["pile"]][:-1]
                and move["card"] != piles[move["pile"]][-1]
            ):
                return NotImplemented
            return super().apply(move)

    result = checked(SPITE, partial(Shy, **CLASSIC), options=CLASSIC, games=4)
    assert "skipped" in result.untested["sm.discard-top"] and result.skipped["sm.discard-top"]


def test_an_engine_that_refuses_everything_passes_only_what_its_deals_show():
    class Stubborn(Spite):
        def apply(self, move):
            return False

    result = checked(SPITE, Stubborn, games=3)
    assert {"sm.turn", "sm.open", "sm.build", "sm.over"} <= result.untested.keys()


def test_a_view_may_not_make_a_hand_longer():
    class Padded(Spite):
        def view(self, player):
            view = super().view(player)
            view["players"][1 - player]["hand"] *= 2
            return view

    assert clauses(checked(SPITE, Padded, ("view",), games=2)) == {"sm.hidden"}


def test_a_query_that_changes_the_game_is_one_finding_and_its_case_fails_again(tmp_path):
    class Restless(Spite):
        def legal(self):
            self.stocks[1 - self.turn].reverse()
            return super().legal()

    result = tablelaw.check(
        SPITE, partial(Restless, **CLASSIC), options=CLASSIC, seed=1, games=2, save_cases=tmp_path
    )
    [finding] = [failure for failure in result.failures if not failure.follows]
    assert (finding.id, finding.flaky) == ("engine.legal/changes-state", False)
    assert "First, the query `legal`." in result_text(result)
    assert read_case(finding.case).moves[-1].asked == ("legal",)


def test_a_step_that_turns_on_seventeen_open_options_is_refused(tmp_path):
    names = [f"way{number}" for number in range(17)]
    option = {"kind": "open", "clause": "c", "question": "?", "values": {True: "yes", False: "no"}}
    moves = {"go": {"clause": "c", "effects": [{"set": {"n": " + ".join(names)}}]}}
    toy(tmp_path, {"options": dict.fromkeys(names, option)}, moves=moves)
    with pytest.raises(tablelaw.InputError, match="too many open options"):
        verify_one_move(tmp_path)


def verify_one_move(folder):
    rules, move = tablelaw.Rules(folder), {"type": "go", "player": 0}
    lines = [
        {"game": str(folder), "state": rules.deal()},
        {"move": move, "state": rules.apply(rules.deal(), move)},
    ]
    return verdict_on([lines], folder)


def test_a_stale_state_schema_is_not_the_engines_fault(tmp_path):
    edited(LEDUC, tmp_path, '"required": [', '"required": ["gone", ', "state.schema.json")
    with pytest.raises(tablelaw.InputError, match="state.schema.json: it refuses the tables' own deal"):
        tablelaw.check(tmp_path, "reference", games=1)


def recorded(make, seed):
    """The lines of a game in which the engine makes what it takes for legal moves."""
    engine, random, seen = make(), Random(seed), []
    engine.new(seed)
    lines = [{"game": SPITE, "state": engine.state()}]
    while len(lines) < 150 and (moves := engine.legal()):
        plays = [move for move in moves if move["type"] != "discard"]
        seen.append(random.choice(plays if plays and random.random() < 0.6 else moves))
        lines.append({"move": seen[-1], "accepted": engine.apply(seen[-1]), "state": engine.state()})
    return lines


def verdict_on(games, folder):
    (folder / "t.jsonl").write_text("\n".join(json.dumps(line) for game in games for line in game))
    [result] = verify([str(folder / "t.jsonl")])
    return result


SHOWN_BY_PLAY = [
    faults.CompletedPileVanishes,
    faults.TwoOpensPile,
    faults.DiscardedKingBecomesNumber,
    more.ShortOfOne,
]
RULES = st.fixed_dictionaries(
    {
        "first_hand": st.sampled_from(["own-turn", "at-deal"]),
        "hand_size": st.integers(4, 6),
        "stock_opens": st.booleans(),
    }
)


@pytest.mark.parametrize("examples", [2, pytest.param(12, marks=slow)])
def test_order_does_not_matter_and_a_second_fault_hides_nothing(tmp_path, examples):
    @settings(max_examples=examples, phases=[Phase.generate])
    @given(st.permutations(SHOWN_BY_PLAY), RULES, st.permutations(range(5)))
    def run(pool, rules, order):
        alone = verdict_on(
            [recorded(combined(pool[0], must_play=False, **rules), seed) for seed in range(5)], tmp_path
        )
        games = [recorded(combined(*pool[:2], must_play=False, **rules), seed) for seed in range(5)]
        one, other = verdict_on(games, tmp_path), verdict_on([games[at] for at in order], tmp_path)
        assert (heads(one), inferred(one)) == (heads(other), inferred(other))
        assert clauses(alone) <= clauses(one) and house(alone).items() <= house(one).items()
        assert house(one).items() <= rules.items()

    run()
