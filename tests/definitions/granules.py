"""Every relation as a dense matrix, and forward selection on it, written to be read."""

import numpy as np

SLACK, TIE = 1 + 1e-9, 1e-11


class Dense:
    """The labelled rows that have a known value, and their distances on each attribute."""

    def __init__(self, table):
        rows = (table.labels >= 0) & ~np.isnan(table.values).all(axis=1)
        self.C, self.labels, self.n = table.attributes, table.labels[rows], rows.sum()
        self.values = dict(zip(self.C, table.values[rows].T, strict=True))
        self.categorical, self.classes = table.categorical, len(table.classes)

    def distance(self, a):
        v = self.values[a]
        apart = np.nan_to_num(np.abs(v[:, None] - v))
        return apart > 0 if a in self.categorical else apart / (apart.max() or 1)

    def stack(self, B, on):
        return np.array([on(a) for a in B], float).reshape(len(B), self.n, self.n)

    def euclid(self, B, weights=None):
        weighted = self.stack(B, lambda a: self.distance(a) * (weights or {}).get(a, 1))
        return np.sqrt((weighted**2).sum(axis=0))

    def largest(self, B):
        return self.stack(B, self.distance).max(axis=0, initial=0)

    def within(self, B, radius):
        def apart(a):
            v = self.values[a]
            return np.abs(v[:, None] - v) > (0 if a in self.categorical else radius * SLACK)

        return ~self.stack(B, apart).any(axis=0)

    def ball(self, B, radius, weights=None):
        return self.euclid(B, weights) <= radius * SLACK

    def nearest(self, B, k):
        squares = self.euclid(B) ** 2
        return squares <= np.sort(squares)[:, min(k, self.n - 1), None] + 1e-10

    def fuzzy(self, B, radius, combine="minimum"):
        each = (1 - self.stack(B, self.distance) / radius).clip(min=0)
        lukasiewicz = (each.sum(axis=0) - len(B) + 1).clip(min=0)
        return (each.min(axis=0, initial=1) if combine == "minimum" else lukasiewicz).round(9)

    def custom(self, B, function, combine="minimum"):
        each = self.stack(B, lambda a: function(self.values[a]))
        return each.min(axis=0, initial=1) if combine == "minimum" else each.prod(axis=0)

    def counts(self, R):
        return R @ np.eye(self.classes)[self.labels]

    def doubt(self, R):
        return (R * np.not_equal.outer(self.labels, self.labels)).max(axis=1)

    def dependency(self, R):
        return (self.doubt(R) == 0).mean()

    def own_share(self, R):
        return (R * np.equal.outer(self.labels, self.labels)).sum(axis=1) / R.sum(axis=1)

    def entropy(self, R):
        return -np.log2(self.own_share(R)).mean()

    def information(self, R):
        return self.entropy(np.ones((self.n, self.n))) - self.entropy(R)

    def select(self, relation, measure, min_gain, at_least=0.1):
        return forward(
            self.C,
            lambda B: measure(relation(B)),
            min_gain,
            lambda B: self.entropy(relation(B)),
            at_least,
        )


def first_best(scores):
    return next(a for a, score in scores.items() if score >= max(scores.values()) - TIE)


def forward(attributes, score, min_gain, entropy, at_least=0.1):
    chosen, empty = [], score([])
    while rest := [a for a in attributes if a not in chosen]:
        scores = {a: score([*chosen, a]) for a in rest}
        best, gained = first_best(scores), score(chosen) - empty
        gain = scores[best] - score(chosen)
        stalled = abs(gained) <= TIE and entropy(chosen) > TIE
        room = score(attributes) - empty
        slow = at_least and abs(gained) > TIE and gained + TIE < at_least * room and room > min_gain
        if chosen and gain <= min_gain + TIE and not (stalled or slow):
            break
        if abs(gain) <= TIE:
            tied = [a for a in rest if scores[a] >= scores[best] - TIE]
            best = first_best({a: -entropy([*chosen, a]) for a in tied})
        chosen.append(best)
    return chosen
