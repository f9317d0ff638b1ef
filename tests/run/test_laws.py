"""The laws of the verdict, over generated faults, house rules, seeds and orders."""

import shlex
from collections import Counter
from functools import partial
from itertools import pairwise

import pytest
import tablelaw
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from tablelaw.cases.case_format import read_case
from tablelaw.engines.engine_argument import launch_of
from tablelaw.report.result_messages import replay_command
from tablelaw.run.replay import Replayer

from tests.run.checks import checked, clauses, heads, house, recorded, verdict_on
from tests.sample_engines import combined as more
from tests.sample_engines import spite_faults as faults
from tests.sample_engines.combined import combined
from tests.sample_engines.dialects import SPITE
from tests.sample_engines.lifelike import ALWAYS, Subject
from tests.sample_engines.spite import Spite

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


SEEDS = st.integers(0, 10_000)
SUBJECTS = st.builds(
    lambda fault, hand, features: Subject(
        SPITE, (fault,), ALWAYS[SPITE] | {"stock_size": 8} | hand, features
    ),
    st.sampled_from([*SHOWN_BY_PLAY, faults.MovesOutOfTurn, faults.DiscardLandsElsewhere]),
    st.sampled_from([{}, {"hand_size": 4}, {"first_hand": "at-deal"}, {"wild_not": ("A",)}]),
    st.sampled_from([(), ("seed",), ("seed", "load")]),
)
sizes = pytest.mark.parametrize("examples", [2, pytest.param(5, marks=pytest.mark.slow)])
slow = pytest.mark.slow


def for_all(examples, *strategies):
    """Runs the function that it decorates."""
    return lambda law: settings(max_examples=examples, phases=[Phase.generate])(given(*strategies)(law))()


def cards(state):
    piles = [state["draw"], state["aside"], *state["centre"]]
    piles += [pile for side in state["players"] for pile in (side["stock"], side["hand"], *side["discards"])]
    return Counter(card for pile in piles for card in pile)


@sizes
def test_a_property_cannot_be_silenced(tmp_path, examples):
    @for_all(examples, st.permutations([*SHOWN_BY_PLAY, faults.TurnEndsWithoutDiscard]), RULES, SEEDS)
    def law(pool, rules, seed):
        games = [recorded(combined(*pool[:3], must_play=False, **rules), seed + at) for at in range(2)]
        steps = [(one["state"], two["state"]) for game in games for one, two in pairwise(game)]
        held = verdict_on(games, tmp_path).properties["conservation"]
        assert (held.steps, held.holds) == (len(steps), all(cards(one) == cards(two) for one, two in steps))


@slow
def test_a_second_fault_hides_nothing(tmp_path):
    @for_all(6, st.permutations(SHOWN_BY_PLAY), RULES)
    def law(pool, rules):
        alone, both = (
            verdict_on(
                [recorded(combined(*some, must_play=False, **rules), seed) for seed in range(5)], tmp_path
            )
            for some in (pool[:1], pool[:2])
        )
        assert (
            clauses(alone) <= clauses(both) and house(alone).items() <= house(both).items() <= rules.items()
        )


def detected(one, seed, games=8, **arguments):
    return tablelaw.check(SPITE, one.engine(seed), detect=True, seed=seed, games=games, **arguments)


@slow
@pytest.mark.parametrize("examples", [1, pytest.param(3, marks=pytest.mark.thorough)])
def test_one_cause_is_one_finding_and_a_list_excuses_it_and_nothing_else(tmp_path, examples):
    @for_all(examples, SUBJECTS, SEEDS)
    def law(one, seed):
        known = tmp_path / "known.yaml"
        known.unlink(missing_ok=True)
        first = detected(one, seed, 16, write_known_failures=known)
        again = detected(one, seed + 100, known_failures=known)
        assert len(heads(first)) == 1 and heads(again) == heads(first) and again.verdict == "conforms"
        worse = one._replace(faults=(*one.faults, faults.WinsOneCardEarly))
        assert detected(worse, seed, known_failures=known).verdict == "fails"


@sizes
def test_passed_means_compared(examples):
    lax = [faults.MovesOutOfTurn, faults.StockOpensPile, faults.DiscardOpensPile, faults.BuriedDiscardPlays]

    @for_all(examples, st.sampled_from(lax), SEEDS)
    def law(fault, seed):
        class Shy(Spite):
            def apply(self, move):
                twin = fault(must_play=False)
                twin.load(self.state())
                return NotImplemented if twin.allows(move) and not self.allows(move) else super().apply(move)

        result = checked(SPITE, partial(Shy, must_play=False), seed=seed, games=2)
        assert not result.failures and fault.clauses[0] in result.untested


@slow
@pytest.mark.parametrize("examples", [2, pytest.param(4, marks=pytest.mark.thorough)])
def test_the_printed_command_fails_again(tmp_path, examples):
    @for_all(examples, SUBJECTS, SEEDS)
    def law(one, seed):
        result = detected(one, seed, save_cases=tmp_path)
        [head] = [failure for failure in result.failures if not failure.follows]
        case = read_case(shlex.split(replay_command(result, head))[2])
        again = Replayer(
            partial(launch_of, one.engine(seed + 100), case.book), {}, seek_in_games=True
        ).replay(case)
        assert head.id in {id for failure in again.result.failures for id in failure.symptoms}
