"""Finding an ordered list of rules by sequential covering. docs/rules.md explains the steps."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rsutils._arrays import DECIMALS, best_first
from rsutils.tables import DecisionTable

CUTS = 32  # tried in a numeric column at first; a chosen cut is then moved to its exact place
CLASSES = 10  # the largest of those left, for which a rule is sought
LONGEST = 8  # conditions in a rule
SIGNS = ("≤", ">", "=", "≠", "missing")

Flags = NDArray[np.bool_]


class Literal(NamedTuple):
    """A test of one column of `DecisionTable.values`, by one of ≤, >, =, ≠ and "missing"."""

    column: int
    sign: str
    value: float = 0.0

    def holds(self, values: NDArray[np.float64]) -> Flags:
        """Say which rows pass. A gap passes only "missing"."""
        column = values[:, self.column]
        if self.sign == "missing":
            return np.isnan(column)
        if self.sign == "≠":
            return (column != self.value) & ~np.isnan(column)
        return {"≤": np.less_equal, ">": np.greater, "=": np.equal}[self.sign](column, self.value)


Draft = tuple[list[Literal], int]  # a rule: its conditions, and the number of its class


def passing(literals: list[Literal], values: NDArray[np.float64], among: Flags) -> Flags:
    """Say which of some rows pass all the tests."""
    return np.logical_and.reduce([among, *(one.holds(values) for one in literals)])


class Candidates:
    """Every condition worth trying, numbered, and counted all at once from histograms.

    Each value falls in a *bin*. A condition is met by a run of its column's bins, less one for ≠.
    """

    def __init__(self, table: DecisionTable) -> None:
        self._bins = np.empty(table.values.shape, np.int32)
        self.cuts: list[NDArray] = []
        runs, self._size = [], 1  # bin 0 stays empty
        for c, column in enumerate(table.values.T):
            known = np.sort(column)[: np.count_nonzero(column == column)]
            steps = np.flatnonzero(known[1:] != known[:-1])
            levels = np.concatenate([known[steps], known[-1:]])
            if not table.is_categorical[c] and len(steps) > CUTS:
                quantiles = np.arange(1, CUTS + 1) * len(known) // (CUTS + 1)
                steps = np.unique(steps.take(steps.searchsorted(quantiles), mode="clip"))
                levels = np.append(known[steps], known[-1])
            self.cuts.append(levels)
            self._bins[:, c] = self._size + levels.searchsorted(column)  # a gap sorts last
            first, end = self._size, self._size + len(levels)
            runs.append(_runs(c, first, end, table.is_categorical[c], len(known) < len(column)))
            self._size = end + 1
        self._runs = np.hstack(runs)
        self._unequal = np.flatnonzero(self._runs[1] == SIGNS.index("≠"))
        self._excluded = self._runs[3, self._unequal] + 1 + self._runs[2, self._unequal]
        columns = self._runs[0]
        self.costs = np.log2(len(runs) * np.bincount(columns)[columns])  # in bits
        self.rows = lru_cache(256)(lambda i: self.literal(i).holds(table.values))

    def literal(self, i: int) -> Literal:
        """Return the condition of this number."""
        column, sign, level = self._runs[:3, i].tolist()
        return Literal(column, SIGNS[sign], self.cuts[column][level] if level >= 0 else 0.0)

    def count(self, rows: NDArray[np.intp], groups: NDArray, how_many: int) -> NDArray[np.intp]:
        """Return how many of the rows in each group meet each condition."""
        keys = self._bins.take(rows, axis=0) + (groups * np.intp(self._size))[:, None]
        histogram = np.bincount(keys.ravel(), minlength=how_many * self._size).reshape(how_many, -1)
        so_far = histogram.cumsum(axis=1)
        counts = so_far.take(self._runs[4], axis=1) - so_far.take(self._runs[3], axis=1)
        if len(self._unequal):
            counts[:, self._unequal] -= histogram.take(self._excluded, axis=1)
        return counts


def _runs(column: int, first: int, end: int, categorical: bool, gaps: bool) -> NDArray[np.intp]:
    """Give each condition of a column as: column, sign, level, the bin before its run, its last."""
    size = end - first
    level = np.arange(size if categorical else max(size - 1, 0))
    own = first + level
    if categorical:
        kinds = [(2, own - 1, own), (3, first - 1, end - 1)][: 1 + (size > 2)]
    else:
        kinds = [(0, first - 1, own), (1, own, end - 1)]
    runs: Any = np.empty((5, len(kinds), len(level)), np.intp)
    runs[0], runs[2] = column, level
    for i, kind in enumerate(kinds):
        runs[1, i], runs[3, i], runs[4, i] = kind
    missing = [[column], [4], [-1], [end - 1], [end]]
    return np.hstack([runs.reshape(5, -1), missing]) if gaps else runs.reshape(5, -1)


class Covering:
    """The search for one rule after another, each among the rows that no earlier rule met."""

    def __init__(self, table: DecisionTable) -> None:
        self.values, self.labels, self.candidates = table.values, table.labels, Candidates(table)
        self.left = np.ones(len(table), bool)
        self.sizes = np.bincount(self.labels)
        self.counts = self.candidates.count(np.arange(len(table)), self.labels, len(self.sizes))
        numbers = np.arange(len(table) + 3)
        self._log = np.log2(np.maximum(numbers, 1))
        self._bits = numbers * self._log

    def rules(self) -> list[Draft]:
        """Return the rules, or none unless one of them gains more than it costs to state."""
        found, convincing = [], False
        while np.count_nonzero(self.sizes) > 1 and self.counts.size:
            if not (offers := list(self._offers())):
                break
            _, surplus, label, rule = max(offers, key=lambda offer: offer[0])
            convincing |= surplus > 0
            literals = self._sharpened([*map(self.candidates.literal, rule)], label)
            rows = np.flatnonzero(passing(literals, self.values, self.left))
            self.left[rows] = False
            self.sizes -= np.bincount(self.labels[rows], minlength=len(self.sizes))
            self.counts -= self.candidates.count(rows, self.labels[rows], len(self.sizes))
            found.append((literals, label))
        return found if convincing else []

    def _offers(self) -> Iterator[tuple[float, float, int, list[int]]]:
        """Yield each class's best rule, after its precision and its gain less its full cost."""
        everyone = self.counts.sum(axis=0)
        largest = best_first(self.sizes)[:CLASSES]
        for label in largest[self.sizes[largest] > 1].tolist():
            self._aim(label)
            if rule := self._grown(self.counts[label], everyone - self.counts[label]):
                rule, right, wrong, score = self._refined(rule)
                if right > wrong and score > 0:
                    surplus = score - self.candidates.costs[rule].sum() / 2
                    yield (right + 1) / (right + wrong + 2), surplus, label, rule

    def _aim(self, label: int) -> None:
        self._inside = self.labels == label
        self._totals = int(self.sizes[label]), int(self.sizes.sum() - self.sizes[label])

    def _score(self, right: NDArray, wrong: NDArray, cost: NDArray | float) -> NDArray:
        """Return the bits that rules tell about the class, less half the bits to state them."""
        bits, (inside, outside) = self._bits, self._totals

        def entropy(a: NDArray | int, b: NDArray | int) -> NDArray:
            return bits.take(a + b) - bits.take(a) - bits.take(b)

        gain = entropy(inside, outside) - entropy(right, wrong)
        gain -= entropy(inside - right, outside - wrong)
        # A rule that is mostly wrong keeps a trace of its gain, which shows the way to better ones.
        gain *= np.where(right > wrong, 1, 0.01) * (right * outside > wrong * inside)
        return (gain - cost / 2).round(DECIMALS)

    def _grown(self, right: NDArray, wrong: NDArray) -> list[int]:
        """Add conditions by FOIL's gain, and return the beginning of that rule that scores best."""
        log, rule, history = self._log, [], [self._totals]
        rows = np.flatnonzero(self.left)
        while True:
            before = log[history[-1][0] + 1] - log[sum(history[-1]) + 2]
            gain = right * (log.take(right + 1) - log.take(right + wrong + 2) - before)
            if gain[best := int(gain.round(DECIMALS).argmax())] < 1e-9:
                break
            rule.append(best)
            history.append((right[best], wrong[best]))
            if not wrong[best] or len(rule) == LONGEST:
                break
            rows = rows[self.candidates.rows(best).take(rows)]
            wrong, right = self.candidates.count(rows, self._inside.take(rows), 2)
        if len(rule) < 2:
            return rule
        right, wrong = np.array(history[1:]).T
        return rule[: self._score(right, wrong, self.candidates.costs[rule].cumsum()).argmax() + 1]

    def _refined(self, rule: list[int]) -> tuple[list[int], int, int, float]:
        """Replace or drop one condition at a time, for as long as the score rises."""
        costs = self.candidates.costs
        while True:
            # Only rows that fail at most one condition matter. A failure adds 16 and its place,
            # so such a row's last four bits name its group: 0 fails none, and i only the i-th.
            failed = np.zeros(len(self.left), np.uint8)
            for place, i in enumerate(rule, 1):
                failed += ~self.candidates.rows(i) * np.uint8(16 + place)
            rows = np.flatnonzero(self.left & (failed < 32))
            groups = 2 * (failed.take(rows) & 15) + self._inside.take(rows)
            counts = self.candidates.count(rows, groups, size := 2 * len(rule) + 2)
            # The last column stands for no new condition at all.
            counts = np.column_stack([counts, np.bincount(groups, minlength=size)])
            counts = counts.reshape(-1, 2, len(costs) + 1)
            counts[1:] += counts[0]
            spent = costs[rule].sum() - np.append(0, costs[rule])
            scores = self._score(counts[:, 1], counts[:, 0], spent[:, None] + np.append(costs, 0))
            if len(rule) == 1:
                scores[1, -1] = -np.inf
            place, best = divmod(int(scores[1:].argmax()), len(costs) + 1)
            if scores[place + 1, best] < scores[0, -1] + 1e-9:
                return rule, int(counts[0, 1, -1]), int(counts[0, 0, -1]), scores[0, -1]
            rule = rule[:place] + [best] * (best < len(costs)) + rule[place + 1 :]

    def _sharpened(self, literals: list[Literal], label: int) -> list[Literal]:
        """Move each cut to its best place between the cuts that were tried on either side."""
        self._aim(label)
        for i, (column, sign, cut) in enumerate(literals):
            if sign in ("≤", ">"):
                tried, values = self.candidates.cuts[column], self.values[:, column]
                place = tried.searchsorted(cut)
                others = literals[:i] + literals[i + 1 :]
                rows = passing(others, self.values, self.left & ~np.isnan(values))
                floor = tried[place - 1] if place else -np.inf
                near = (values >= floor) & (values < tried[place + 1])
                cuts = np.append(cut, np.unique(values[rows & near]))
                sides = [np.sort(values[rows & side]) for side in (self._inside, ~self._inside)]
                below = [side.searchsorted(cuts, "right") for side in sides]
                right, wrong = (
                    n if sign == "≤" else len(s) - n for n, s in zip(below, sides, strict=True)
                )
                literals[i] = Literal(column, sign, cuts[self._score(right, wrong, 0).argmax()])
        return literals
