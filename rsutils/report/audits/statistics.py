"""Checking a printed Friedman test or critical difference, under each convention in use."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import permutations, product
from math import factorial
from operator import add

import numpy as np
import pandas as pd

from rsutils.report.audits.entries import typed
from rsutils.report.audits.orders import Order
from rsutils.report.audits.readings import TIES, Reading, judge
from rsutils.report.claims import Claim

_TESTS = {  # an argument's claim, the rows of the test that it may be, and the column
    "friedman": ("Friedman's statistic", ["Friedman", "Iman-Davenport"], "statistic"),
    "iman_davenport": ("Iman and Davenport's F", ["Iman-Davenport"], "statistic"),
    "p": ("Friedman's p", ["Friedman", "Iman-Davenport"], "p"),
}
STATISTICS = [*_TESTS, "critical_difference"]
SMALLEST_P = 1e-9  # below it, programs print little but their own rounding error


def check_statistics(
    order: Order, where: str, printed: Mapping[str, str], alpha: float | None
) -> list[Claim]:
    """Check the statistics that the user typed from the paper's text."""
    if printed and min(order.table.values.shape) < 2:
        raise ValueError("A rank test needs at least two data sets and two methods.")
    found = []
    for argument, text in printed.items():
        if argument == "critical_difference":
            entry, readings = typed(argument, text), list(_differences(order, alpha))
            found += judge(where, ["critical difference"], [entry], readings)
        else:
            found += [
                replace(c, printed=str(text)) for c in _check_test(order, where, argument, text)
            ]
    return found


def _check_test(order: Order, where: str, argument: str, text: str) -> list[Claim]:
    claim, tests, column = _TESTS[argument]
    stated = re.fullmatch(r"(?i)\s*p?\s*([<≤>≥=])(.*)", str(text)) if column == "p" else None
    entry, sign = typed(argument, stated[2] if stated else text), stated[1] if stated else "="
    if np.isnan(order.table.values).any():
        return [Claim(where, claim, entry.text, "", "inconclusive", "The table has gaps.")]
    span = None
    if sign in ">≥":
        span = (entry.value, 1.0)
    elif column == "p" and (sign in "<≤" or entry.value < SMALLEST_P):
        span = (0.0, max(entry.value, SMALLEST_P))
    entry, verdicts = entry._replace(span=span), []
    for reading in _test_readings(order, tests, column):
        verdicts += judge(where, [claim], [entry], [reading])
        if verdicts[-1].verdict == "reproduced":  # the likeliest conventions come first
            return verdicts[-1:]
    if possible := [found for found in verdicts if found.verdict != "differs"]:
        return possible[:1]
    note = f"{verdicts[0].note.partition('.')[0]}. No other convention that we try gives it."
    return [replace(verdicts[0], note=note)]


def _test_readings(order: Order, tests: list[str], column: str) -> Iterator[Reading]:
    for (source, *chi2, within), test in product(_statistics(order), tests):
        value, *ends = (_from_chi2(x, *order.table.values.shape).at[test, column] for x in chi2)
        why = TIES * (within != "reproduced")
        yield Reading(f"{test}, {source}.", value, min(ends), max(ends), within, why)
    if column == "p" and (exact := _exact_p(order)) is not None:
        yield Reading("Friedman's exact test.", exact)


def _exact_p(order: Order) -> float | None:
    """Count the shuffles of each row's ranks that are as uneven, if the table is small enough."""
    ranks = order.ranks()
    n, k = ranks.shape
    if k > 5 or factorial(k) * n**k > 300_000:
        return None
    chances = {(0.0,) * k: 1.0}
    for row in ranks.tolist():
        later: dict[tuple[float, ...], float] = defaultdict(float)
        for (sums, chance), shuffled in product(chances.items(), permutations(row)):
            later[tuple(sorted(map(add, sums, shuffled)))] += chance / factorial(k)
        chances = later
    seen = (ranks.sum(axis=0) ** 2).sum()
    return sum(chance for sums, chance in chances.items() if np.dot(sums, sums) >= seen)


@lru_cache(256)
def _from_chi2(chi2: float, n: int, k: int) -> pd.DataFrame:
    """Return the tests that go with a chi-squared, through mean ranks that are spread as far."""
    from rsutils.study.significance import friedman

    spread = np.sqrt(max(chi2, 0) * k * (k + 1) / (12 * n))
    return friedman((k + 1) / 2 + spread * np.eye(k)[0], n, None)


def _statistics(order: Order) -> Iterator[tuple[str, float, float, float, str]]:
    """Yield each way to get chi-squared: its name, its value, its two ends, and their verdict."""
    from rsutils.study.significance import friedman

    n, k = order.table.values.shape
    scale, centre = 12 * n / (k * (k + 1)), (k + 1) / 2

    def textbook(means: np.ndarray) -> float:
        # The textbooks' formula, which magnifies the rounding of the mean ranks.
        return float(scale * ((means**2).sum() - k * centre**2))

    tables = {"the printed ranks": order.printed_ranks, "the scores": order.ranks()}
    found = []
    for source, ranks in tables.items():
        if ranks is not None and not np.isnan(ranks).any():
            tests = friedman(means := ranks.mean(axis=0), n, ranks)["statistic"]
            found.append((f"from {source}, without tie correction", tests["Friedman"]))
            found.append((f"from {source}, with tie correction", tests["Friedman, ties corrected"]))
            for digits, half in product((4, 3, 2), (0.5, 0)):
                rounded = np.floor(means * 10**digits + half + 1e-9) / 10**digits
                found.append((f"from mean ranks of {digits} decimals", textbook(rounded)))
            found.append(("from mean ranks of 2 decimals", textbook(means.round(2))))
    found.append(("with ties at their best rank", textbook(order.ranks("min").mean(axis=0))))
    rows = [s.entries for s in order.table.below if s.kind == "mean rank"]
    rows = [row for row in rows if all(entry.filled for entry in row)]
    found += [
        ("from the printed mean ranks", textbook(np.array([e.value for e in row]))) for row in rows
    ]
    distinct = {round(chi2, 9): source for source, chi2 in reversed(found)}
    found = [(source, chi2) for source, chi2 in found if distinct[round(chi2, 9)] == source]
    yield from ((source, chi2, chi2, chi2, "reproduced") for source, chi2 in found)
    for source, chi2 in found:  # an F or a p may come from a chi-squared that was rounded first
        for rounded in {round(chi2, 2), round(chi2, 3), np.floor(chi2 * 100) / 100}:
            yield f"{source}, and rounded", rounded, rounded, rounded, "reproduced"
    low, high, correction = _open_ties(order)
    for row in rows:
        gaps, units = np.abs([e.value - centre for e in row]), np.array([e.unit for e in row])
        least, most = (scale * (end**2).sum() for end in ((gaps - units).clip(0), gaps + units))
        if units.max() <= 0.1:
            source = "from the printed mean ranks, within their rounding"
            yield source, scale * (gaps**2).sum(), least, most, "reproduced"
    if correction < 1:
        slack = 0 if rows else 12 * n * 0.005  # what mean ranks of 2 decimals can add
        verdict = "inconclusive" if rows or order.printed_ranks is not None else "fitted"
        top = scale * high / max(correction, 1e-9) + slack
        yield "from the scores", found[0][1], scale * low - 2 * slack, top, verdict


def _open_ties(order: Order) -> tuple[float, float, float]:
    """Bound the mean ranks' sum of squares over all ways to break ties, and the tie correction."""
    from scipy.sparse.csgraph import connected_components

    n, k = order.table.values.shape
    groups = [connected_components(~(beats | beats.T))[1] for beats in order.beats]
    ranks = zip(groups, order.ranks(), strict=True)
    shared = [np.bincount(g, row)[g] / np.bincount(g)[g] for g, row in ranks]
    means = np.mean(shared, axis=0) - (k + 1) / 2
    pull, reach, tied = 0.0, np.zeros(k), 0
    for labels in groups:
        for members in (labels == label for label in np.flatnonzero(np.bincount(labels) > 1)):
            size = members.sum()
            pull += np.sort(means[members]) @ (np.arange(size) - (size - 1) / 2) / n
            reach[members] += (size - 1) / 2 / n
            tied += size**3 - size
    squares = means @ means
    low = max(squares - 2 * pull, (np.maximum(np.abs(means) - reach, 0) ** 2).sum())
    return low, squares + 2 * pull + reach @ reach, 1 - tied / (n * (k**3 - k))


def _differences(order: Order, alpha: float | None) -> Iterator[Reading]:
    from scipy.stats import norm

    from rsutils.study.ranks import critical_difference

    n, k = order.table.values.shape
    complete = int((~np.isnan(order.table.values)).all(axis=1).sum())
    for rows, level in product(
        dict.fromkeys([n, complete or n]), [alpha] if alpha else [0.05, 0.1, 0.01]
    ):
        step = critical_difference(k, rows, q=1)
        tests = {
            "Nemenyi": critical_difference(k, rows, level),
            "Bonferroni-Dunn": step * norm.isf(level / (2 * (k - 1))),
            "Bonferroni-Dunn, one-sided": step * norm.isf(level / (k - 1)),
        }
        for test, gap in tests.items():
            # Critical values are copied from tables, and rounded to as few as two decimals.
            name = f"{test}, alpha = {level:g}, {k} methods, {rows} data sets."
            yield Reading(name, gap, gap - 0.011 * step, gap + 0.011 * step)
