"""The variable-granularity model and its rivals, written to be read and not to be fast."""

from collections import Counter
from fractions import Fraction
from math import dist, inf, log, log2, sqrt
from statistics import mean, pvariance, stdev

import numpy as np
import pandas as pd
from hypothesis import strategies as st

import rsutils as rs
from tests.definitions.tables import NUMBERS

SLACK, TIE = 1 + 1e-9, 1e-11


@st.composite
def numeric_tables(draw, rows=10, columns=4):
    """Complete numbers with ties, constant columns, conflicting rows and classes of one."""
    size = draw(st.integers(2, rows))

    def column(pool):
        return draw(st.lists(st.sampled_from(pool), min_size=size, max_size=size))

    names = "abcefg"[: draw(st.integers(1, columns))]
    frame = {name: column(NUMBERS[: draw(st.integers(1, len(NUMBERS)))]) for name in names}
    frame["d"] = ["A", "B", *column("BAC")[2:]]
    return rs.DecisionTable(pd.DataFrame(frame).rename(index="u{}".format), "d")


def overlapping_table(seed, rows, columns=6, classes=3):
    rng = np.random.default_rng(seed)
    labels = np.arange(rows) % classes
    values = rng.normal(size=(rows, columns)) + rng.normal(size=(classes, columns))[labels]
    return rs.DecisionTable(pd.DataFrame(values.round(1)).add_prefix("a").assign(d=labels), "d")


def first_best(scores):
    return next(a for a, score in scores.items() if score >= max(scores.values()) - TIE)


def forward(attributes, score, min_gain):
    chosen = []
    while rest := [a for a in attributes if a not in chosen]:
        best = first_best({a: score([*chosen, a]) for a in rest})
        if chosen and score([*chosen, best]) - score(chosen) <= min_gain + TIE:
            break
        chosen.append(best)
    return chosen


class Plain:
    def __init__(self, table):
        self.U, self.C, self.n = list(table.objects), table.attributes, len(table)
        self.x, self.d = table.X.astype(float).to_dict(), table.y.to_dict()
        self.E = {i: {j for j in self.U if self.d[j] == self.d[i]} for i in self.U}
        self.classes = [{i for i in self.U if self.d[i] == k} for k in table.classes]

    def fisher(self, a):
        groups = [[Fraction(self.x[a][i]) for i in members] for members in self.classes]
        centre = mean(map(Fraction, self.x[a].values()))
        between = sum(len(g) * (mean(g) - centre) ** 2 for g in groups)
        within = sum(len(g) * pvariance(g) for g in groups)
        return float(between / within) if within else inf if between else 0.0


class Model(Plain):
    def __init__(self, table, perspective="individual-pessimistic", scale=0.5):
        super().__init__(table)
        self.r = {a: {i: self.radius(a, i, perspective, scale) for i in self.U} for a in self.C}

    def state(self, a, i):
        x = self.x[a]
        h = mean([abs(x[i] - x[j]) for j in self.E[i] - {i}] or [0])
        m = mean(abs(x[i] - x[j]) for j in set(self.U) - self.E[i])
        return h / (h + m) if h + m else 0.5

    def radius(self, a, i, perspective, scale):
        s = mean(self.state(a, j) for j in (self.E[i] if "class" in perspective else [i]))
        sigma = sqrt(pvariance(self.x[a].values()))
        return scale * sigma * (1 + s if "pessimistic" in perspective else 1 - s)

    def N(self, B, i):
        x, r = self.x, self.r
        return {j for j in self.U if all(abs(x[a][i] - x[a][j]) <= r[a][i] * SLACK for a in B)}

    def lower(self, B, T):
        return {i for i in self.U if self.N(B, i) <= T}

    def upper(self, B, T):
        return {i for i in self.U if self.N(B, i) & T}

    def positive_region(self, B):
        return {i for i in self.U if self.N(B, i) <= self.E[i]}

    def gamma(self, B):
        return len(self.positive_region(B)) / self.n

    def entropy(self, B):
        return -self.gamma(B) * mean(log2(len(self.N(B, i)) / self.n) for i in self.U)

    def of_two(self, b1, b2):
        """Equations 34, 35 and 36."""
        g1, g2, n = self.gamma(b1), self.gamma(b2), self.n
        pairs = [(self.N(b1, i), self.N(b2, i)) for i in self.U]
        sizes, g = [(len(one), len(two), len(one & two)) for one, two in pairs], g1 + g2
        return (
            -mean(log2(c**g / (p**g2 * q**g1)) for p, q, c in sizes),
            -mean(log2(n**g2 * c**g / (p**g2 * q**g)) for p, q, c in sizes),
            -g * mean(log2(p * q / (c * n)) for p, q, c in sizes),
        )

    def criterion(self, B, factor=True):
        pairs = [(self.E[i], self.N(B, i)) for i in self.U]
        bits = -mean(log2(len(E) * len(N) / (len(E & N) * self.n)) for E, N in pairs)
        return (1 + self.gamma(B)) * bits if factor else bits

    def select(self, top=100, min_gain=0.01, factor=True):
        shortlist = sorted(self.C, key=lambda a: -round(self.fisher(a), 10))[:top]
        chosen = forward(shortlist, lambda B: self.criterion(B, factor), min_gain)
        peak = self.criterion(chosen, factor)
        while len(chosen) > 1:
            left = {a: self.criterion(set(chosen) - {a}, factor) for a in chosen}
            spare = first_best(left)
            if left[spare] < peak - min_gain - TIE:
                break
            chosen.remove(spare)
            peak = max(peak, left[spare])
        return chosen


class Rivals(Plain):
    """Each rough-set rival's score of a subset, on attributes scaled to [0, 1]."""

    def __init__(self, table):
        super().__init__(table)
        for a, x in self.x.items():
            low, high = min(x.values()), max(x.values())
            self.x[a] = {i: (value - low) / (high - low or 1) for i, value in x.items()}

    def ball(self, B, i, w=None):
        def point(j):
            return [self.x[a][j] * (w[a] if w else 1) for a in B]

        return {j for j in self.U if dist(point(i), point(j)) <= 0.15 * SLACK}

    def largest_gap(self, B, i, j):
        return max(abs(self.x[a][i] - self.x[a][j]) for a in B)

    def information(self, R):
        def bits(i):
            size, shared = sum(R(i, j) for j in self.U), sum(R(i, j) for j in self.E[i])
            return log2(self.n * shared / (size * len(self.E[i])))

        return mean(map(bits, self.U))

    def nrs(self, B, w=None):
        return mean(self.ball(B, i, w) <= self.E[i] for i in self.U)

    def wnrs(self, B):
        number = {i: k for k, members in enumerate(self.classes, 1) for i in members}
        v = abs(np.linalg.pinv(pd.DataFrame(self.x), rtol=1e-14) @ [number[i] for i in self.U])
        return self.nrs(B, dict(zip(self.C, v / (v.mean() or 1), strict=True)))

    def nsi(self, B):
        balls = [self.ball(B, i) for i in self.U]
        ratios = [
            (sum(N <= T for N in balls) or 0.5) / sum(bool(N & T) for N in balls)
            for T in self.classes
        ]
        return sum((1 - ratio) * log(ratio) for ratio in ratios)

    def nmi(self, B):
        return self.information(lambda i, j: self.largest_gap(B, i, j) <= 0.15 * SLACK)

    def fmi(self, B):
        return self.information(lambda i, j: max(0, 1 - self.largest_gap(B, i, j) / 0.25))

    def fnrs(self, B):
        def R(B, i, j):
            gap = self.largest_gap(B, i, j)
            return 1 - gap if gap <= 0.25 * SLACK else 0

        full = {j: {t: R(self.C, j, t) for t in self.U} for j in self.U}

        def D(T, j):
            return sum(full[j][t] for t in T) / sum(full[j].values())

        return mean(all(R(B, i, j) <= D(self.E[i], j) + 1e-9 for j in self.U) for i in self.U)

    def frqr(self, B):
        """The lower approximation by Łukasiewicz's t-norm and implicator."""
        sigma = {a: stdev(self.x[a].values()) or 1 for a in B}

        def R(i, j):
            each = [max(0, 1 - abs(self.x[a][i] - self.x[a][j]) / sigma[a]) for a in B]
            return max(0, sum(each) - len(B) + 1)

        return mean(min(min(1, 1 - R(i, j) + (j in self.E[i])) for j in self.U) for i in self.U)

    def mrmr(self, size):
        def levels(x):
            centre, reach = mean(x), sqrt(pvariance(x)) * SLACK
            return [(value - centre > reach) - (centre - value > reach) for value in x]

        def shared(first, second):
            pairs = Counter(zip(first, second, strict=True))
            return sum(
                c / self.n * log2(c * self.n / (first.count(u) * second.count(v)))
                for (u, v), c in pairs.items()
            )

        cut, chosen = {a: levels(list(self.x[a].values())) for a in self.C}, []

        def score(a):
            redundancy = mean([shared(cut[a], cut[b]) for b in chosen] or [0])
            return shared(cut[a], list(self.d.values())) - redundancy

        while len(chosen) < size:
            chosen.append(first_best({a: score(a) for a in self.C if a not in chosen}))
        return chosen
