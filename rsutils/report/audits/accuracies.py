"""Whether an accuracy can occur at all: by the number of test rows, and beside its AUC."""

from collections.abc import Hashable, Mapping

import numpy as np

from rsutils._checks import check_count
from rsutils.report.audits.entries import interval, typed
from rsutils.report.audits.layout import Table
from rsutils.report.claims import Claim


def can_occur(
    printed: str, rows: int, *, folds: int = 1, repeats: int = 1, percent: bool | None = None
) -> bool:
    """Say whether some number of right answers gives an accuracy, rounded or cut short.

    Parameters
    ----------
    printed : str
        The accuracy or error rate, exactly as printed.
    rows : int
        The number of rows that were tested, in all folds together.
    folds, repeats : int, default 1
        The accuracy is a mean over this many folds of nearly equal size, and this many repeats.
    percent : bool, optional
        By default, a number above 1 or with a percent sign is a percentage.

    Returns
    -------
    bool

    Examples
    --------
    >>> can_occur("84.62", 39), can_occur("84.59", 39), can_occur("84.59", 303, folds=10)
    (True, False, True)
    """
    entry = typed("the accuracy", printed)
    scale = 100 if (entry.value > 1 or "%" in entry.text if percent is None else percent) else 1
    low, high = interval(entry)
    return _reachable(low / scale, high / scale, rows, folds, repeats)


def _reachable(low: float, high: float, rows: int, folds: int, repeats: int) -> bool:
    check_count("The number of test rows", rows, 1)
    check_count("folds", folds, 1, rows)
    check_count("repeats", repeats, 1)
    size, larger = divmod(rows, folds)
    if low > 1 or high < 0 or high - low >= 1 / (size * folds * repeats):
        return low <= 1 and high >= 0
    # Try each total of the larger folds, and see whether a whole total of the others completes it.
    part = np.arange(min(larger * repeats * (size + 1), 10**7) + 1) / (size + 1)
    least = np.ceil((low * folds * repeats - part) * size - 1e-7).clip(min=0)
    most = np.floor((high * folds * repeats - part) * size + 1e-7)
    mean = (least <= most.clip(max=(folds - larger) * repeats * size)).any()
    return bool(mean or (folds > 1 and _reachable(low, high, rows, 1, repeats)))  # or pooled


def _full_marks(table: Table) -> int:
    percent = np.nanmax(table.values) > 1 or any("%" in text for text in table.field("text").flat)
    return 100 if percent else 1


def check_counts(
    table: Table, where: str, rows: Mapping[Hashable, int], folds: int | None, repeats: int | None
) -> list[Claim]:
    """Check each accuracy against its test rows. Only a stated protocol can make one differ."""
    scale, protocol = _full_marks(table), (folds or 1, repeats or 1)
    found = []
    for name, entries, units in zip(table.rows, table.entries, table.units, strict=True):
        for method, entry, unit in zip(table.columns, entries, units, strict=True):
            if name not in rows or not entry.filled:
                continue
            n, (low, high) = rows[name], interval(entry._replace(unit=unit))
            verdict, ours, note = "reproduced", f"possible on {n} rows", ""
            if not _reachable(low / scale, high / scale, n, *protocol):
                right = min(round(entry.value / scale * n), n)
                ours = f"{right}/{n} is {scale * right / n:.{4 if scale == 100 else 6}f}"
                verdict, note = "differs", "No number of right answers gives it."
                if folds is None and repeats is None and low <= scale:
                    verdict = "inconclusive"
                    note = "No count gives it, but a mean of several runs might: give folds=."
            found.append(
                Claim(where, f"can occur: {name}, {method}", entry.text, ours, verdict, note)
            )
    return found


def check_areas(accuracy: Table, auc: Table, where: str) -> list[Claim]:
    """Find classifiers that make no error, and yet order the rows worse than chance."""
    if (accuracy.rows, accuracy.columns) != (auc.rows, auc.columns):
        return []
    perfect, chance = accuracy.values == _full_marks(accuracy), _full_marks(auc) / 2
    found = []
    for i, j in np.argwhere(perfect & ~np.isnan(auc.values)):
        wrong = bool(auc.values[i, j] + auc.units[i, j] <= chance)
        claim = f"AUC at full accuracy: {auc.rows[i]}, {auc.columns[j]}"
        printed, ours = auc.entries[i][j].text, f"at least {chance:g}"
        note = "With no errors, the AUC is above that of guessing, unless the classes were swapped."
        verdict = "differs" if wrong else "reproduced"
        found.append(Claim(where, claim, printed, ours, verdict, note * wrong))
    return found
