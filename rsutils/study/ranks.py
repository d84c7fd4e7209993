"""Comparing methods over several data sets by their ranks: Friedman's test and its post-hocs."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy import stats

from rsutils._checks import check_choice, check_distinct, listing
from rsutils._display import preview

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def compare(
    scores: pd.DataFrame, *, higher_is_better: bool = True, alpha: float = 0.05
) -> Comparison:
    """Rank methods on each data set, and test whether their mean ranks differ.

    Parameters
    ----------
    scores : DataFrame
        A row for each data set and a column for each method. Scores that agree to 12 significant
        digits are tied, and share the mean of their ranks.
    higher_is_better : bool, default True
    alpha : float, default 0.05
        The level of the post-hoc tests.

    Returns
    -------
    Comparison

    Raises
    ------
    ValueError
        If a score is missing: dropping its row would silently change the question.

    Examples
    --------
    >>> scores = pd.DataFrame({"a": [1, 2, 1, 1], "b": [2, 1, 2, 2], "c": [3, 3, 3, 3]})
    >>> result = compare(scores)
    >>> result.ranks.to_dict()
    {'c': 1.0, 'b': 2.25, 'a': 2.75}
    >>> round(result.friedman_p, 4), round(result.critical_difference, 4)
    (0.0388, 1.6572)
    >>> result.beaten_by("c")
    ['a']
    """
    _check_scores(scores)
    if not 0 < alpha < 1:
        raise ValueError(f"alpha must lie between 0 and 1, not {alpha!r}.")
    rounded = scores.map(lambda score: float(f"{score:.12g}"))
    return Comparison(rounded.rank(axis=1, ascending=not higher_is_better), alpha)


def critical_difference(
    methods: int, datasets: int, alpha: float = 0.05, q: float | None = None
) -> float:
    """Return the gap in mean rank that Nemenyi's test calls significant.

    Parameters
    ----------
    methods, datasets : int
    alpha : float, default 0.05
    q : float, optional
        The critical value to use instead of the exact one, such as a value from a printed table.

    Examples
    --------
    >>> round(critical_difference(4, 12, alpha=0.1), 3)
    1.208
    """
    if q is None:
        q = stats.studentized_range.isf(alpha, methods, np.inf) / np.sqrt(2)
    return float(q * np.sqrt(methods * (methods + 1) / (6 * datasets)))


@dataclass(frozen=True, eq=False)
class Comparison:
    """The ranks of several methods and the tests on them. `compare` makes one.

    Attributes
    ----------
    rank_table : DataFrame
        Each method's rank on each data set; 1 is best.
    alpha : float

    Examples
    --------
    >>> compare(pd.DataFrame({"a": [1, 1, 1], "b": [2, 2, 1], "c": [3, 3, 3]})).friedman.round(4)
                                statistic       p
    Friedman                       5.1667  0.0755
    Friedman, ties corrected       5.6364  0.0597
    Iman-Davenport                31.0000  0.0037
    """

    rank_table: pd.DataFrame
    alpha: float

    @property
    def ranks(self) -> pd.Series:
        """The mean rank of each method, best first."""
        return self.rank_table.mean().sort_values(kind="stable").rename("mean rank")

    @cached_property
    def friedman(self) -> pd.DataFrame:
        """Friedman's chi-squared without and with tie correction, and the latter as an F."""
        n, k = self.rank_table.shape
        centred = self.rank_table.to_numpy() - (k + 1) / 2
        between, total = (centred.sum(axis=0) ** 2).sum(), (centred**2).sum()
        plain = 12 * between / (n * k * (k + 1))
        corrected = (k - 1) * between / total if total else 0.0
        unexplained = n * (k - 1) - corrected
        f = (n - 1) * corrected / unexplained if unexplained > 0 else np.inf
        rows = {
            "Friedman": (plain, stats.chi2.sf(plain, k - 1)),
            "Friedman, ties corrected": (corrected, stats.chi2.sf(corrected, k - 1)),
            "Iman-Davenport": (f, stats.f.sf(f, k - 1, (k - 1) * (n - 1))),
        }
        return pd.DataFrame.from_dict(rows, orient="index", columns=["statistic", "p"])

    @property
    def friedman_p(self) -> float:
        """The p-value of Friedman's test with tie correction, as SciPy gives it."""
        return float(self.friedman.loc["Friedman, ties corrected", "p"])

    @cached_property
    def critical_difference(self) -> float:
        """The gap in mean rank that Nemenyi's test calls significant at `alpha`."""
        n, k = self.rank_table.shape
        return critical_difference(k, n, self.alpha)

    @cached_property
    def nemenyi(self) -> pd.DataFrame:
        """The p-value of Nemenyi's test for every pair of methods."""
        from scikit_posthocs import posthoc_nemenyi_friedman

        methods = self.rank_table.columns
        p = posthoc_nemenyi_friedman(self.rank_table.to_numpy())
        return pd.DataFrame(p.to_numpy(), methods, methods)

    def beaten_by(self, method: Hashable) -> list[Hashable]:
        """List the methods that rank significantly worse than this one, by Nemenyi's test."""
        ranks = self.ranks
        check_choice("method", method, ranks.index.tolist())
        return [
            m for m in ranks.index[ranks > ranks[method]] if self.nemenyi[method][m] < self.alpha
        ]

    @property
    def control_difference(self) -> float:
        """The gap from one control's mean rank that Bonferroni-Dunn calls significant."""
        n, k = self.rank_table.shape
        return critical_difference(k, n, q=stats.norm.isf(self.alpha / (2 * (k - 1))))

    def bonferroni_dunn(self, control: Hashable) -> pd.DataFrame:
        """Test each method against a control that was chosen before seeing the scores.

        A positive "gap" means that the control ranks better. "p" is adjusted for the number of
        methods tested.
        """
        (n, k), ranks = self.rank_table.shape, self.ranks
        check_choice("method", control, ranks.index.tolist())
        gap = ranks.drop([control]) - ranks[control]
        p = np.minimum(1, 2 * (k - 1) * stats.norm.sf(gap.abs() / critical_difference(k, n, q=1)))
        return pd.DataFrame({"gap": gap, "p": p, "significant": p < self.alpha})

    def plot(self, control: Hashable | None = None, ax: Axes | None = None) -> Axes:
        """Draw the critical-difference diagram: Nemenyi's, or Bonferroni-Dunn's for a control."""
        from rsutils import plots

        if control is None:
            return plots.nemenyi_diagram(self, ax)
        return plots.control_diagram(self, control, ax)

    def _summary(self) -> str:
        n, k = self.rank_table.shape
        return (
            f"{k} methods on {n} data sets. Friedman p = {self.friedman_p:.3g}. "
            f"Critical difference {self.critical_difference:.2f} at alpha = {self.alpha:g}."
        )

    def __repr__(self) -> str:
        return f"{self._summary()}\n{self.ranks.round(2).to_string()}"

    def _repr_html_(self) -> str:
        return preview(self._summary(), self.ranks.round(2).to_frame().T, columns=None)


def _check_scores(scores: pd.DataFrame) -> None:
    if not isinstance(scores, pd.DataFrame):
        raise TypeError("scores must be a DataFrame: a row a data set, a column a method.")
    if min(scores.shape) < 2:
        raise ValueError(
            "Ranks need at least two data sets (rows) and two methods (columns), "
            f"not {scores.shape[0]} and {scores.shape[1]}."
        )
    check_distinct("method", scores.columns)
    for row, column in np.argwhere(scores.isna().to_numpy())[:1]:
        raise ValueError(
            f"The score of {listing([scores.columns[column]])} on {listing([scores.index[row]])} "
            "is missing. Compute it, or drop that data set or that method yourself."
        )
    text = [name for name, kind in scores.infer_objects().dtypes.items() if kind.kind not in "iuf"]
    if text:
        raise ValueError(
            f"Column {listing(text)} does not hold numbers. "
            "If it names the data sets, make it the index with set_index()."
        )
