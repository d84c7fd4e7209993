"""The semi-supervised paper, formula by formula, on plain sets."""

from functools import cache
from math import log2

import pandas as pd


def within(distance, radius):
    return abs(distance) <= radius * (1 + 1e-9)


def ratio(x, y):
    return 1 if x == y == 0 else x / y


class System:
    def __init__(self, table, theta):
        self.theta, self.C, self.categorical = theta, table.attributes, table.categorical
        self.value, self.d = table.X.to_dict(), table.y.dropna().to_dict()
        self.Ul, self.Uu = list(self.d), [u for u in table.X.index if u not in self.d]
        self.D = [{u for u in self.Ul if self.d[u] == label} for label in set(self.d.values())]
        self.rho = cache(self.rho)
        self.frequencies = cache(self.frequencies)
        self.spread = cache(self.spread)

    def frequencies(self, a, v):
        holders = {u for u in self.Ul if self.value[a][u] == v}
        return [len(holders & D) / len(holders) for D in self.D] if holders else None

    def spread(self, a):
        known = [self.value[a][u] for u in self.Ul if pd.notna(self.value[a][u])]
        return max(known) - min(known) if known else 0

    def rho(self, a, e, t):
        v, w = self.value[a][e], self.value[a][t]
        if gaps := pd.isna(v) + pd.isna(w):
            m = len({x for x in self.value[a].values() if pd.notna(x)}) or 1
            return 0 if self.d.get(e) == self.d.get(t) else 1 - 1 / m**gaps
        if v == w:
            return 0
        if a not in self.categorical:
            return min(1, abs(v - w) / self.spread(a)) if self.spread(a) else 0
        p, q = self.frequencies(a, v), self.frequencies(a, w)
        return sum(abs(x - y) for x, y in zip(p, q, strict=True)) / 2 if p and q else 1

    def alike(self, P, e, t):
        return all(within(self.rho(a, e, t), self.theta) for a in P)

    def classes(self, P):
        return {e: {t for t in self.Ul if self.alike(P, e, t)} for e in self.Ul}

    def positive(self, P):
        return {e for e, near in self.classes(P).items() if any(near <= D for D in self.D)}

    def ind(self, P):
        return {(e, t) for e in self.Uu for t in self.Uu if self.alike(P, e, t)}

    def measures(self, P):
        n, classes = len(self.Ul), self.classes(P)
        s = [len(near) for near in classes.values()]
        cs = [(len(near & D), len(near)) for near in classes.values() for D in self.D if near & D]
        return {
            "dependency": len(self.positive(P)) / n,
            "discernible pairs": sum(
                self.d[e] != self.d[t] and t not in classes[e] for e in self.Ul for t in self.Ul
            ),
            "entropy": sum(x / n * log2(n / x) for x in s),
            "joint entropy": sum(c / n * log2(n / c) for c, _ in cs),
            "conditional entropy": sum(c / n * log2(x / c) for c, x in cs),
            "information amount": sum(x * (n - x) for x in s) / n**2,
            "joint amount": sum(c * (n - c) for c, _ in cs) / n**2,
            "conditional amount": sum(c * (x - c) for c, x in cs) / n**2,
            "indiscernible pairs": len(self.ind(P)),
        }

    def importance(self, P, kind):
        p, c = self.measures(P), self.measures(self.C)
        labelled = {
            1: ratio(p["dependency"], c["dependency"]),
            2: ratio(p["discernible pairs"], c["discernible pairs"]),
            3: ratio(c["conditional entropy"], p["conditional entropy"]),
            4: ratio(c["conditional amount"], p["conditional amount"]),
        }[kind]
        rate = len(self.Uu) / (len(self.Ul) + len(self.Uu))
        return (1 - rate) * labelled + rate * ratio(len(self.ind(self.C)), len(self.ind(P)))

    def coordinate(self, P):
        return self.positive(P) == self.positive(self.C) and self.ind(P) == self.ind(self.C)

    def reduct(self, P):
        return self.coordinate(P) and not any(self.coordinate(set(P) - {a}) for a in P)

    def t3i(self, mode="paper", tolerance=0):
        by_entropy = mode == "entropy" and self.measures(self.C)["conditional entropy"] == 0

        def merit(Q):
            entropy = round(self.measures(Q)["conditional entropy"], 10)
            if by_entropy:
                return -entropy, -len(self.ind(Q))
            return round(self.importance(Q, 3), 10), -entropy

        P = []
        while not P or self.importance(P, 3) < 1 - tolerance - 1e-12:
            P.append(max((a for a in self.C if a not in P), key=lambda a: merit([*P, a])))
        return P
