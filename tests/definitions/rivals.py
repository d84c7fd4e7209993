"""The rivals' scores on dense matrices and plain counts."""

from collections import Counter
from math import log, log2

import numpy as np
import pandas as pd

from tests.definitions.granules import SLACK, Dense, first_best, forward


class Rivals(Dense):
    """Each rough-set rival as its relation, its measure, and when it may stop."""

    def nrs(self):
        return lambda B: self.ball(B, 0.15), self.dependency, 0.001, 0.5

    def variable_precision(self):
        return lambda B: self.ball(B, 0.15), lambda R: np.mean(self.own_share(R) >= 0.9), 0.001, 0.9

    def scaled(self):
        numbers = pd.DataFrame(self.values).drop(columns=self.categorical)
        return (numbers - numbers.min()) / (numbers.max() - numbers.min()).replace(0, 1)

    def wnrs(self):
        X = self.scaled().fillna(self.scaled().mean()).fillna(0)
        sizes = abs(np.linalg.pinv(X, rtol=1e-14) @ (self.labels + 1)) if X.size else np.ones(0)
        weights = dict(zip(X, sizes * len(sizes) / (sizes.sum() or 1), strict=True))
        return lambda B: self.ball(B, 0.15, weights), self.dependency, 0.001, 0.5

    def nsi(self):
        def score(R):
            classes = [self.labels == label for label in set(self.labels)]
            ratios = [((~R[:, ~T].any(1)).sum() or 0.5) / R[:, T].any(1).sum() for T in classes]
            return sum((1 - ratio) * log(ratio) for ratio in ratios)

        return lambda B: self.ball(B, 0.15), score, 0.001, 0.5

    def nmi(self):
        return lambda B: self.largest(B) <= 0.15 * SLACK, self.information, 0.01, 0.5

    def fmi(self):
        return lambda B: self.fuzzy(B, 0.25), self.information, 0.01, 0.5

    def fnrs(self):
        def relation(B):
            return (1 - self.largest(B)) * (self.largest(B) <= 0.25 * SLACK)

        counts = self.counts(relation(self.C))
        fuzzy_class = (counts / counts.sum(axis=1, keepdims=True)).T[self.labels]
        return relation, lambda R: (fuzzy_class + 1e-9 >= R).all(axis=1).mean(), 0.001, 0.5

    def frqr(self):
        sigma = self.scaled().std().fillna(1).replace(0, 1)

        def relation(B):
            each = (1 - self.stack(B, lambda a: self.distance(a) / sigma.get(a, 1))).clip(min=0)
            return (each.sum(axis=0) - len(B) + 1).clip(min=0)

        return relation, lambda R: 1 - self.doubt(R).mean(), 0, 0


class Filters:
    """The rankers, on the labelled rows."""

    def __init__(self, table):
        self.table = table.take((table.labels >= 0) & ~np.isnan(table.values).all(axis=1))
        self.C, self.d = table.attributes, table.decision

    def relevance(self, a):
        rows = self.table.frame[[a, self.d]].dropna().to_numpy().tolist()
        size, is_category = Counter(k for _, k in rows), a in self.table.categorical
        pairs = [(j, k, v != w if is_category else (v - w) ** 2) for v, j in rows for w, k in rows]
        total = sum(square / len(rows) for _, _, square in pairs)
        inside = sum(square / size[j] for j, k, square in pairs if j == k)
        return 1 - inside / total if total else 0

    def ranked(self):
        return sorted(self.C, key=lambda a: -round(self.relevance(a), 10))

    def mrmr(self):
        cut, chosen = self.table.frame, []
        for a in set(self.C) - set(self.table.categorical):
            centred = cut[a] - cut[a].mean()
            cut[a] = np.sign(centred) * (centred.abs() > cut[a].std(ddof=0) * SLACK + 1e-14) + 0.0

        def score(a):
            return shared(cut, a, self.d) - np.mean([shared(cut, a, b) for b in chosen] or [0])

        while len(chosen) < len(self.C):
            chosen.append(first_best({a: score(a) for a in self.C if a not in chosen}))
        return chosen

    def rnr(self):
        cut, kept = self.table.discretize(5).frame, []

        def uncertainty(a, b):
            return 2 * shared(cut, a, b) / (shared(cut, a, a) + shared(cut, b, b) or 1)

        for a in self.ranked():
            if all(uncertainty(a, b) < uncertainty(a, self.d) - 1e-12 for b in kept):
                kept.append(a)
        return kept


def shared(frame, a, b):
    x, y = ([None if pd.isna(v) else v for v in frame[name]] for name in (a, b))
    pairs, n = Counter(zip(x, y, strict=True)), len(frame)
    return sum(c / n * log2(c * n / (x.count(u) * y.count(v))) for (u, v), c in pairs.items())


class SemiSupervised(Dense):
    """The stand-ins for T3I's rivals, on all rows that have a known value."""

    def __init__(self, table):
        super().__init__(type(table)(table.X.assign(d=0), "d", table.categorical, []))
        self.labels = table.labels[~np.isnan(table.values).all(axis=1)]
        self.known = self.labels >= 0

    def box(self, B, among):
        return (self.largest(B) <= 0.15 * SLACK)[np.ix_(among, among)]

    def tolerance_entropy(self, B, labels):
        def bits(B):
            votes = [Counter(labels[labels >= 0][row]) for row in self.box(B, labels >= 0)]
            return sum(c * log2(v.total() / c) for v in votes for c in v.values())

        return bits(B) / bits([]) if bits([]) else 0

    def search(self, score, labels, min_gain=0, at_least=0.1):
        def entropy(B):
            R, y = self.box(B, labels >= 0), labels[labels >= 0]
            return -np.log2((R & np.equal.outer(y, y)).sum(axis=1) / R.sum(axis=1)).mean()

        return forward(self.C, score, min_gain, entropy, at_least)

    def mehar(self):
        labels, voters = self.labels.copy(), np.flatnonzero(self.known).tolist()
        squares = (self.euclid(self.C) ** 2).round(10)

        def vote(e):
            return Counter(labels[sorted(voters, key=squares[e].__getitem__)[:5]]).most_common()[0]

        while fresh := {e: vote(e)[0] for e in np.flatnonzero(labels < 0) if vote(e)[1] >= 4}:
            labels[list(fresh)] = list(fresh.values())
            voters += fresh

        def score(B):
            pure = [len(set(labels[labels >= 0][row])) == 1 for row in self.box(B, labels >= 0)]
            return 1 - (1 - np.mean(pure)) * self.tolerance_entropy(B, labels)

        return self.search(score, labels)

    def sfse(self):
        def score(B):
            apart = 1 - self.box(B, ~self.known).mean() if not self.known.all() else 0
            return 1 - self.tolerance_entropy(B, self.labels) + apart

        return self.search(score, np.where(self.known, self.labels, 99))

    def shivam(self):
        classes = np.where(self.known, self.labels, 99 + np.arange(self.n))

        def score(B):
            m = ((1 - self.largest(B)) * np.not_equal.outer(classes, classes)).max(axis=1)
            return np.mean((1 + (1 - m) / (1 + m) - m) / 2)

        return self.search(score, self.labels, 0.001, 0.5)
