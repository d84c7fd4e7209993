"""The stand-ins for T3I's rivals, pair by pair."""

from collections import Counter
from math import log2

import pandas as pd

from tests.definitions.semi_supervised import within


class Rivals:
    def __init__(self, table):
        self.table, self.U, self.d = table, list(table.X.index), table.y.dropna().to_dict()
        self.value, self.hidden = table.X.to_dict(), list(table.unlabelled)
        numeric = table.X.drop(columns=table.categorical)
        self.spread = (numeric.max() - numeric.min()).to_dict()

    def delta(self, a, e, t):
        v, w = self.value[a][e], self.value[a][t]
        if pd.isna(v) or pd.isna(w) or v == w:
            return 0
        return abs(v - w) / self.spread[a] if a in self.spread else 1

    def near(self, P, e, among):
        return [t for t in among if all(within(self.delta(a, e, t), 0.15) for a in P)]

    def h(self, P, d):
        def entropy(Q):
            votes = [Counter(d[t] for t in self.near(Q, e, d)) for e in d]
            return sum(c * log2(v.total() / c) for v in votes for c in v.values())

        return entropy(P) / entropy([]) if entropy([]) else 0

    def greedy(self, score):
        P = []
        while rest := [a for a in self.table.attributes if a not in P]:
            best = max(rest, key=lambda a: round(score([*P, a]), 10))
            if P and score([*P, best]) - score(P) <= 0.001 + 1e-12:
                break
            P.append(best)
        return P

    def mehar(self):
        def distance(e, t):
            return round(sum(self.delta(a, e, t) ** 2 for a in self.value), 10)

        def vote(e):
            return Counter(d[t] for t in sorted(d, key=lambda t: distance(e, t))[:5]).most_common()[
                0
            ]

        def score(P):
            pure = sum(len({d[t] for t in self.near(P, e, d)}) == 1 for e in d)
            return 1 - (1 - pure / len(d)) * self.h(P, d)

        d = dict(self.d)
        while fresh := {e: vote(e)[0] for e in self.U if e not in d and vote(e)[1] >= 4}:
            d |= fresh
        return self.greedy(score)

    def sfse(self):
        def score(P):
            pairs = sum(len(self.near(P, e, self.hidden)) for e in self.hidden)
            return 1 - self.h(P, self.d) + (1 - pairs / len(self.hidden) ** 2 if pairs else 0)

        return self.greedy(score)

    def shivam(self):
        def lower(P, e):
            others = [t for t in self.U if self.d.get(t, t) != self.d.get(e, e)]
            m = max((min(1 - self.delta(a, e, t) for a in P) for t in others), default=0)
            return (1 + (1 - m) / (1 + m) - m) / 2

        return self.greedy(lambda P: sum(lower(P, e) for e in self.U) / len(self.U))

    def relevance(self, a):
        known = [e for e in self.d if pd.notna(self.value[a][e])]
        size = Counter(self.d[e] for e in known)
        pairs = [(e, t, self.delta(a, e, t) ** 2) for e in known for t in known]
        total = sum(square / len(known) for _, _, square in pairs)
        inside = sum(square / size[self.d[e]] for e, t, square in pairs if self.d[e] == self.d[t])
        return 1 - inside / total if total else 0

    def irredundant(self, by_relevance):
        cut = self.table.take(self.table.labels >= 0).discretize(5).frame.astype(str).fillna("gap")

        def H(*names):
            counts = Counter(zip(*(cut[name] for name in names), strict=True))
            return sum(c / len(cut) * log2(len(cut) / c) for c in counts.values())

        def uncertainty(a, b):
            return 2 - 2 * H(a, b) / (H(a) + H(b)) if H(a) + H(b) else 0

        kept = []
        for a in by_relevance:
            if all(uncertainty(a, b) < uncertainty(a, self.table.decision) - 1e-12 for b in kept):
                kept.append(a)
        return kept
