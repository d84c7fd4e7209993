from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import rsutils as rs
from rsutils import study
from rsutils.study.significance import holm, signed_rank_p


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
    plain, corrected, f, corrected_f = result.friedman["statistic"]
    squares = (result.ranks**2).sum()
    assert plain == pytest.approx(12 * n / (k * (k + 1)) * (squares - k * (k + 1) ** 2 / 4))
    assert f == pytest.approx((n - 1) * plain / (n * (k - 1) - plain))
    assert corrected_f == pytest.approx((n - 1) * corrected / (n * (k - 1) - corrected))


def test_bonferroni_dunn():
    result = rs.compare(scores(0, n=11, k=16))
    assert result.control_difference == pytest.approx(5.9587, abs=1e-4)
    tests = result.bonferroni_dunn("m15")
    assert tests["significant"].equals(tests["gap"].abs() > result.control_difference)
    assert 0 < tests["significant"].sum() < 15


def test_direction_rounding_and_extremes():
    assert rs.compare(scores(0), higher_is_better=False).ranks.index[0] == "m0"
    tied = rs.compare(pd.DataFrame({"a": [0.3, 1e-20], "b": [0.1 + 0.2, 1e-20]}))
    assert tied.friedman["p"].tolist() == [1, 1, 1, 1]
    unanimous = rs.compare(pd.DataFrame({"a": [1e-20] * 3, "b": [2e-20] * 3}))
    assert unanimous.friedman.loc["Iman-Davenport", "p"] == 0


def test_the_diagram_joins_exactly_the_runs_that_do_not_differ():
    result = rs.compare(pd.DataFrame([[4, 3, 2, 1]] * 10, columns=list("abcd")))
    bars = [sorted(line.get_xdata()) for line in result.plot().lines if line.get_linewidth() > 3]
    assert bars == [[1, 2], [2, 3], [3, 4]]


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


# AUC in thousandths, from Table 6 of Demšar, JMLR 7 (2006). One extra digit gives his ranks.
DEMSAR = {
    "C4.5": [763, 599, 954, 628, 882, 936, 661, 583, 775, 1000, 940, 619, 972, 957],
    "+m": [768, 591, 971, 661, 888, 931, 668, 583, 838, 1000, 962, 666, 981, 978],
    "+cf": [771, 590, 968, 654, 886, 916, 609, 563, 866, 1000, 965, 614, 975.1, 946],
    "+m+cf": [798, 569, 967, 657, 898, 931, 685, 625, 875, 1000, 962, 669, 975, 970],
}


def test_demsars_example_gives_his_statistics():
    result = rs.compare(pd.DataFrame(DEMSAR))
    for found in (result, study.compare_ranks(result.ranks.round(3), datasets=14)):
        statistic = found.friedman["statistic"].round(2)
        assert (statistic["Friedman"], statistic["Iman-Davenport"]) == (9.28, 3.69)
        assert round(found.critical_difference, 2) == 1.25
    assert result.win_tie_loss("+m", "C4.5") == (10, 2, 2)


def test_garcia_and_herreras_mean_ranks_give_their_statistics():
    # García and Herrera (2008), JMLR 9: mean ranks over 30 data sets, as sums of ranks.
    sums = pd.Series({"C4.5": 63, "1-NN": 97.5, "Bayes": 66, "Kernel": 130, "CN2": 93.5})
    found = study.compare_ranks(sums / 30, datasets=30).friedman["statistic"]
    assert found.round(3).tolist() == [39.647, 14.309]


def test_mean_ranks_that_cannot_be_are_refused():
    with pytest.raises(ValueError, match="add up to 6, but these add up to 5"):
        study.compare_ranks({"a": 1, "b": 1.5, "c": 2.5}, datasets=10)


@pytest.mark.parametrize("label", ["Average", "AVG.", "Mean rank", "W/T/L", "Average accuracy"])
def test_a_summary_row_is_not_a_data_set(label):
    table = scores(0).astype(object)
    table.loc[label] = "3/1/8" if label == "W/T/L" else table.mean()
    result = rs.compare(table)
    assert result.ranks.equals(rs.compare(scores(0)).ranks)
    assert f"Left out as summaries: {label!r}" in repr(result)


@pytest.mark.parametrize("seed", range(5))
def test_wilcoxon_equals_a_count_of_all_signs_and_scipy_without_ties(seed):
    smooth = np.random.default_rng(seed).normal(0.5, size=10)
    assert signed_rank_p(smooth) == pytest.approx(stats.wilcoxon(smooth).pvalue)
    tied = (2 * smooth).round()
    ranks = stats.rankdata(abs(tied[tied != 0]))
    sums = np.array(list(product([-1, 1], repeat=len(ranks)))) @ ranks
    assert signed_rank_p(tied) == np.mean(abs(sums) >= abs(np.sign(tied[tied != 0]) @ ranks))


def test_equal_differences_tie_whatever_the_number_of_test_rows():
    rng = np.random.default_rng(0)
    for rows in range(30, 300, 3):
        hits = pd.DataFrame(rng.integers(15, 25, (12, 1)) + rng.integers(4, size=(12, 2)))
        assert rs.compare(hits / rows).wilcoxon()["p"].item() == signed_rank_p(hits[0] - hits[1])


def test_holm_and_the_table_of_pairs():
    assert holm(np.array([0.04, 0.01, 0.03, 0.9])) == pytest.approx([0.09, 0.04, 0.09, 0.9])
    result = rs.compare(scores(0).assign(twin=scores(0)["m0"]))
    assert len(result.wilcoxon()) == 15
    tests = result.wilcoxon("m0").loc["m0"]
    assert tests.loc["twin", ["win/tie/loss", "difference", "p"]].tolist() == ["0/12/0", 0, 1]
    interval = stats.ttest_rel(scores(0)["m0"], scores(0)["m4"]).confidence_interval()
    assert tests.loc["m4", ["low", "high"]].tolist() == pytest.approx(list(interval))


def test_it_says_when_a_test_could_not_have_passed():
    def cautions(rows):
        return " ".join(rs.compare(pd.DataFrame(rows)).cautions)

    assert "Wilcoxon's test could not have been" in cautions([[1, 2]] * 5)
    assert cautions([[1, 2]] * 6) == ""
    assert "these ties, Friedman's test could not" in cautions([[1, 2]] * 3 + [[1, 1]] * 20)
    assert "Nemenyi's test could not" in cautions([range(10)] * 2)
    assert "separated the pair (0, 1)." in cautions([[3, 2, 1]] * 5 + [[2, 2, 1]] * 7)
    assert cautions([[3, 2, 1]] * 7 + [[2, 2, 1]] * 5).count("Wilcoxon") == 0
    assert "beaten all the others" in cautions([range(5)] * 5)
