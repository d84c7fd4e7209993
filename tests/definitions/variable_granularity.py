"""The variable-granularity model and its rivals, written to be read and not to be fast."""

from fractions import Fraction
from math import inf, log2, sqrt
from statistics import mean, pvariance

import numpy as np
import pandas as pd
from hypothesis import strategies as st

import rsutils as rs
from tests.definitions.granules import SLACK, TIE, first_best, forward
from tests.definitions.tables import NUMBERS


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


class Model:
    def __init__(self, table, perspective="individual-pessimistic", scale=0.5):
        self.U, self.C, self.n = list(table.objects), table.attributes, len(table)
        self.x, self.d = table.X.astype(float).to_dict(), table.y.to_dict()
        self.E = {i: {j for j in self.U if self.d[j] == self.d[i]} for i in self.U}
        self.classes = [{i for i in self.U if self.d[i] == k} for k in table.classes]
        self.r = {a: {i: self.radius(a, i, perspective, scale) for i in self.U} for a in self.C}

    def fisher(self, a):
        groups = [[Fraction(self.x[a][i]) for i in members] for members in self.classes]
        centre = mean(map(Fraction, self.x[a].values()))
        between = sum(len(g) * (mean(g) - centre) ** 2 for g in groups)
        within = sum(len(g) * pvariance(g) for g in groups)
        return float(between / within) if within else inf if between else 0.0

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
        most = -mean(log2(len(self.E[i]) / self.n) for i in self.U)
        chosen = forward(
            shortlist,
            lambda B: self.criterion(B, factor),
            min_gain,
            lambda B: most - self.criterion(B, factor=False),
        )
        peak = self.criterion(chosen, factor)
        while len(chosen) > 1:
            left = {a: self.criterion(set(chosen) - {a}, factor) for a in chosen}
            spare = first_best(left)
            if left[spare] < peak - min_gain - TIE or abs(left[spare]) <= TIE:
                break
            chosen.remove(spare)
            peak = max(peak, left[spare])
        return chosen
