import numpy as np
import pytest
from scipy import stats

from rsutils import study
from rsutils.study import Effect


def test_one_data_set_gets_the_corrected_resampled_t_interval():
    found = study.benchmark({"a": ["hue"], "b": ["ash"]}, ["wine"], folds=4, repeats=3)
    a, b = found.folds["accuracy"].to_numpy().reshape(2, 12)
    margin = stats.t.ppf(0.975, 11) * np.sqrt((1 / 12 + 1 / 3) * np.var(a - b, ddof=1))
    effect = found.difference("a", "b")
    assert [effect.low, effect.high] == pytest.approx((a - b).mean() + np.array([-margin, margin]))
    assert found.difference("b", "a") == -effect


@pytest.mark.parametrize(("sets", "spread"), [(1, 0), (3, 0), (3, 2), (10, 0), (10, 2)])
def test_the_interval_covers_the_truth_when_folds_are_correlated(sets, spread):
    # Five folds with the correlation that Nadeau and Bengio assume, 1/5.
    rng = np.random.default_rng(sets)
    shared = rng.normal(0, np.sqrt(0.2 + spread**2), (500, sets, 1))
    effects = map(Effect.from_differences, shared + rng.normal(0, np.sqrt(0.8), (500, sets, 5)))
    assert 0.925 <= np.mean([e.low <= 0 <= e.high for e in effects]) <= 0.995


def test_data_sets_that_agree_by_chance_do_not_hide_the_noise_of_the_folds():
    effect = Effect.from_differences([[0.3, -0.2, -0.07]] * 4)
    assert effect.low < 0 < effect.estimate


def test_printing_never_rounds_an_end_to_zero():
    assert str(Effect(0.05, 0.00004, 0.1)) == "+0.05000 (95% CI +0.00004 to +0.10000)"
    assert str(Effect.from_differences([0.5])) == "+0.500 (95% CI -inf to +inf)"
