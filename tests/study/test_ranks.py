import numpy as np
import pandas as pd
import pytest
from scipy import stats

import rsutils as rs


def scores(seed, n=12, k=5):
    noise = np.random.default_rng(seed).normal(size=(n, k))
    return pd.DataFrame((noise + np.arange(k) / 2).round()).add_prefix("m")


@pytest.mark.parametrize("seed", range(5))
def test_friedman_equals_scipy_and_nemenyi_agrees_with_the_critical_difference(seed):
    result = rs.compare(scores(seed))
    assert result.friedman_p == pytest.approx(
        stats.friedmanchisquare(*scores(seed).T.values).pvalue
    )
    ranks = result.ranks
    assert ranks.is_monotonic_increasing
    far = ranks.index[ranks - ranks.iloc[0] > result.critical_difference]
    assert result.beaten_by(ranks.index[0]) == far.tolist()


def test_the_other_statistics_follow_their_textbook_formulas():
    result, n, k = rs.compare(scores(0)), 12, 5
    plain, corrected, f = result.friedman["statistic"]
    squares = (result.ranks**2).sum()
    assert plain == pytest.approx(12 * n / (k * (k + 1)) * (squares - k * (k + 1) ** 2 / 4))
    assert f == pytest.approx((n - 1) * corrected / (n * (k - 1) - corrected))


def test_bonferroni_dunn():
    result = rs.compare(scores(0, n=11, k=16))
    assert result.control_difference == pytest.approx(5.9587, abs=1e-4)
    tests = result.bonferroni_dunn("m15")
    assert tests["significant"].equals(tests["gap"].abs() > result.control_difference)
    assert 0 < tests["significant"].sum() < 15


def test_direction_rounding_and_extremes():
    assert rs.compare(scores(0), higher_is_better=False).ranks.index[0] == "m0"
    tied = rs.compare(pd.DataFrame({"a": [0.3, 1e-20], "b": [0.1 + 0.2, 1e-20]}))
    assert tied.friedman["p"].tolist() == [1, 1, 1]
    unanimous = rs.compare(pd.DataFrame({"a": [1e-20] * 3, "b": [2e-20] * 3}))
    assert unanimous.friedman.loc["Iman-Davenport", "p"] == 0


def test_the_diagram_joins_exactly_the_runs_that_do_not_differ():
    result = rs.compare(pd.DataFrame([[4, 3, 2, 1]] * 10, columns=list("abcd")))
    bars = [tuple(line.get_ydata()) for line in result.plot().lines if line.get_linewidth() == 3]
    assert bars == [(0, 1), (1, 2), (2, 3)]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda f: f.assign(m1=f["m1"].mask(f.index == 3)), "'m1' on 3 is missing"),
        (lambda f: f.assign(name="wine"), "'name' does not hold numbers"),
        (lambda f: f.head(1), "at least two data sets"),
        (lambda f: f.rename(columns={"m1": "m0"}), "Duplicate method 'm0'"),
    ],
)
def test_bad_scores_are_explained(spoil, message):
    with pytest.raises(ValueError, match=message):
        rs.compare(spoil(scores(0)))
