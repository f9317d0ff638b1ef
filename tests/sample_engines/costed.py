"""The engines of the cost benchmark, by names that a command can give."""

from functools import partial

from tests.sample_engines.dialects import FEATURES, Dialect
from tests.sample_engines.face_down import FaceDown
from tests.sample_engines.match import Match
from tests.sample_engines.match_faults import AnyCardAdvances
from tests.sample_engines.spite import Spite
from tests.sample_engines.spite_faults import CompletedPileVanishes


def engine(make, features):
    return Dialect(make(), features)


spite_full, spite_bare = partial(engine, Spite, FEATURES), partial(engine, Spite, ())
match_full, match_bare = partial(engine, Match, FEATURES), partial(engine, Match, ())


def spite_hiding():
    return FaceDown(spite_bare())


def match_hiding():
    return FaceDown(match_bare())


spite_faulty = partial(engine, CompletedPileVanishes, FEATURES)
match_faulty = partial(engine, AnyCardAdvances, FEATURES)
