"""Pawlak's definitions on plain sets, with reducts by trying every subset."""

from functools import cache
from math import log2

import pandas as pd

from tests.definitions.semi_supervised import within
from tests.definitions.tables import subsets


class Classical:
    def __init__(self, table, radius=0, missing="wildcard"):
        self.C, self.value = table.attributes, table.X.to_dict()
        self.d = table.y[table.X.notna().any(axis=1) | (missing == "value")].dropna().to_dict()
        self.categorical, self.missing = table.categorical, missing
        self.radius = radius if isinstance(radius, dict) else dict.fromkeys(self.C, radius)
        self.alike = cache(self.alike)

    def alike(self, a, x, y):
        v, w = self.value[a][x], self.value[a][y]
        if pd.isna(v) or pd.isna(w):
            return self.missing == "wildcard" or pd.isna(v) == pd.isna(w)
        return v == w if a in self.categorical else within(v - w, self.radius.get(a, 0))

    def granule(self, B, x):
        return {y for y in self.d if all(self.alike(a, x, y) for a in B)}

    def lower(self, B, X):
        return {x for x in self.d if self.granule(B, x) <= X}

    def upper(self, B, X):
        return {x for x in self.d if self.granule(B, x) & X}

    def strangers(self, B, x):
        return sum(self.d[y] != self.d[x] for y in self.granule(B, x))

    def positive(self, B):
        return {x for x in self.d if not self.strangers(B, x)}

    def reducts(self):
        goal = self.positive(self.C)
        enough = [B for B in subsets(self.C) if self.positive(B) == goal]
        return {tuple(B) for B in enough if not any(set(A) < set(B) for A in enough)}

    def doubt(self, B, measure):
        shares = [self.strangers(B, x) / len(self.granule(B, x)) for x in self.d]
        term = {"entropy": lambda p: -log2(1 - p), "gini": lambda p: p, "dependency": bool}[measure]
        return round(sum(map(term, shares)) / len(shares), 10)

    def greedy(self, measure, tolerance):
        def enough(B):
            return len(self.positive(B)) >= (1 - tolerance) * len(self.positive(self.C)) - 1e-9

        B = []
        while not enough(B):
            B.append(
                min((a for a in self.C if a not in B), key=lambda a: self.doubt([*B, a], measure))
            )
        for a in B[::-1]:
            if enough([b for b in B if b != a]):
                B.remove(a)
        return B

    def weighted(self, costs, weight):
        """Algorithm 1 of the test-cost paper."""

        def pc(B):
            return sum(self.strangers(B, x) for x in self.positive(self.C))

        def score(a):
            return round((pc(B) - pc([*B, a])) * weight(costs[a]), 9)

        B = []
        while pc(B):
            B.append(max((a for a in self.C if a not in B), key=score))
        for a in sorted(B, key=lambda a: (-costs[a], self.C.index(a))):
            if not pc([b for b in B if b != a]):
                B.remove(a)
        return B
