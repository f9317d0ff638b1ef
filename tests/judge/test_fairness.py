"""The sequential tests, on shuffles that need no engine."""

import random

import pytest
from tablelaw.compiled.game import game_for
from tablelaw.judge.fairness import BOUND, Fairness, Sample
from tablelaw.judge.reported_draws import Draw
from tablelaw.rules.loading import load_rulebook
from tablelaw_reference import Expression, Seeded

BOOK = load_rulebook("spite-and-malice")
STOCK, DRAW = BOOK.fields["stock"].base, BOOK.fields["draw"].base
DECK = game_for(BOOK).evaluate(Expression("deck", "test"), ())


def weighed(shuffle, deals=500, seeded=True, run=lambda number: 0):
    fairness = Fairness(BOOK, seeded)
    for number in range(deals):
        cards = shuffle(list(DECK), random.Random(number))
        sample = Sample(number, run(number), (Draw(DECK, tuple(cards[:20]), DRAW, STOCK),))
        sample.dealt(BOOK)
        fairness.add(sample)
    return fairness


def uniform(cards, chance):
    return list(Seeded(chance).draw(tuple(cards), len(cards), 0, 0, ())[0])


def only_cut(cards, chance):
    at = chance.randrange(len(cards))
    return cards[at:] + cards[:at]


def few_swaps(cards, chance):
    for _ in range(len(cards)):
        a, b = chance.randrange(len(cards)), chance.randrange(len(cards))
        cards[a], cards[b] = cards[b], cards[a]
    return cards


def no_ace_on_top(cards, chance):
    while cards[19][0] == "A" or cards == list(DECK):
        chance.shuffle(cards)
    return cards


def two_hundred_deals(cards, chance):
    return uniform(cards, random.Random(chance.randrange(200)))


def test_a_fair_shuffle_stays_far_from_the_bound():
    fairness = weighed(uniform)
    assert fairness.alarm() is None
    assert 0 < fairness.peak < BOUND / 2
    assert "500 deals" in fairness.note()


@pytest.mark.parametrize("shuffle", [only_cut, few_swaps, no_ace_on_top, two_hundred_deals])
def test_a_biased_shuffle_is_found(shuffle):
    assert weighed(shuffle).alarm()


def test_an_unseeded_engine_may_begin_each_life_with_the_same_deal():
    def same(cards, chance):
        return uniform(cards, random.Random(0))

    assert weighed(same, 30, seeded=False, run=lambda number: number).alarm() is None
    assert weighed(same, 30, seeded=False).alarm().cause == "same-deal"
