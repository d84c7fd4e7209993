"""The formulas of the rank tests, on plain numbers."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import stats

MOST_EXACT = 100  # pairs; beyond that the normal approximation is good, and counting is slow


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

    Returns
    -------
    float

    Examples
    --------
    >>> round(critical_difference(4, 12, alpha=0.1), 3)
    1.208
    """
    if q is None:
        q = stats.studentized_range.isf(alpha, methods, np.inf) / np.sqrt(2)
    return float(q * np.sqrt(methods * (methods + 1) / (6 * datasets)))


def friedman(ranks: NDArray, n: int, rank_table: NDArray | None = None) -> pd.DataFrame:
    """Test mean ranks over `n` data sets; the ranks on each set, if given, correct for ties."""
    k = len(ranks)
    between = n * ((ranks - (k + 1) / 2) ** 2).sum()
    chi2 = {"": 12 * between / (k * (k + 1))}
    if rank_table is not None:
        total = ((rank_table - (k + 1) / 2) ** 2).sum()
        chi2[", ties corrected"] = n * (k - 1) * between / total if total else 0.0
    rows = {f"Friedman{kind}": (x, stats.chi2.sf(x, k - 1)) for kind, x in chi2.items()}
    for kind, x in chi2.items():
        unexplained = round(n * (k - 1) - x, 9)
        f = (n - 1) * x / unexplained if unexplained > 0 else np.inf
        rows[f"Iman-Davenport{kind}"] = (f, stats.f.sf(f, k - 1, (k - 1) * (n - 1)))
    return pd.DataFrame.from_dict(rows, orient="index", columns=["statistic", "p"])


def signed_rank_p(differences: NDArray) -> float:
    """Return the two-sided p of Wilcoxon's test. Zeros are dropped, and ties share their ranks."""
    differences = differences[differences != 0]
    if len(differences) > MOST_EXACT:
        return float(stats.wilcoxon(differences).pvalue)
    # SciPy's exact p ignores ties, and what it does in their presence depends on its version.
    ranks = (2 * stats.rankdata(np.abs(differences))).astype(int)
    chances = np.eye(1, ranks.sum() + 1)[0]
    for rank in ranks:
        chances = (chances + np.roll(chances, rank)) / 2
    smaller = min(ranks[differences > 0].sum(), ranks[differences < 0].sum())
    return min(1.0, float(2 * chances[: smaller + 1].sum()))


def holm(p: NDArray) -> NDArray:
    """Adjust a family of p-values by Holm's step-down rule."""
    order = np.argsort(p, kind="stable")
    adjusted = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.minimum(1, adjusted)[np.argsort(order)]


def p_text(p: float, alpha: float = 0.05) -> str:
    """Write a p-value with three digits, or with as many as show on which side of `alpha` it is.

    Parameters
    ----------
    p : float
    alpha : float, default 0.05

    Returns
    -------
    str

    Examples
    --------
    >>> p_text(0.0503), p_text(0.049996), p_text(0.31234)
    ('0.0503', '0.049996', '0.312')
    """
    texts = (f"{p:.{digits}g}" for digits in range(3, 18))
    return next((t for t in texts if np.sign(float(t) - alpha) == np.sign(p - alpha)), str(p))
