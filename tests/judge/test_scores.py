"""Numbers kept as bit planes are those that a list would hold."""

from hypothesis import given
from hypothesis import strategies as st
from tablelaw.judge.scores import Scores


@given(st.lists(st.tuples(st.integers(0, 300), st.integers(0, 255))), st.integers(1, 255))
def test_sums_minima_and_rounding(additions, among):
    scores = Scores()
    for number, mask in additions:
        scores.add(number, mask)
    sums = {at: sum(n for n, mask in additions if mask >> at & 1) for at in range(8) if among >> at & 1}
    least = min(sums.values())
    assert scores.least(among) == (least, sum(1 << at for at in sums if sums[at] == least))
    rounded = {at: number for number, mask in scores.rounded(among, 3) for at in range(8) if mask >> at & 1}
    cut = {at: max(number.bit_length() - 3, 0) for at, number in sums.items()}
    assert rounded == {at: number >> cut[at] << cut[at] for at, number in sums.items()}
