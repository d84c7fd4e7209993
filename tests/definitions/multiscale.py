"""The multi-scale paper's procedures, testing one combination at a time."""

from collections import defaultdict
from itertools import accumulate, product


def below(first, second):
    return all(x <= y for x, y in zip(first, second, strict=True))


def maximal(combinations):
    return {K for K in combinations if not any(K != L and below(K, L) for L in combinations)}


class Exhaustive:
    def __init__(self, scales, generalized=False):
        frame = scales.table.frame.dropna()
        self.levels, self.d = scales.levels, frame.iloc[:, -1].tolist()
        self.columns = [
            [frame[f"{a}^{level + 1}"].tolist() for level in range(top)]
            for a, top in zip(scales.attributes, scales.levels, strict=True)
        ]
        finest = (1,) * len(self.levels)
        if generalized:
            self.d = list(map(frozenset, self.labels_in_block(finest)))
        self.goal = self.positive(finest)

    def labels_in_block(self, K):
        rows = list(
            zip(*(c[level - 1] for c, level in zip(self.columns, K, strict=True)), strict=True)
        )
        labels = defaultdict(set)
        for row, label in zip(rows, self.d, strict=True):
            labels[row].add(label)
        return [labels[row] for row in rows]

    def positive(self, K):
        return [len(labels) == 1 for labels in self.labels_in_block(K)]

    def ok(self, K):
        return self.positive(K) == self.goal

    def lattice(self):
        good = set(filter(self.ok, product(*(range(1, top + 1) for top in self.levels))))
        steps = range(len(self.levels))
        return {K for K in good if not any((*K[:i], K[i] + 1, *K[i + 1 :]) in good for i in steps)}

    def complement(self):
        rises = list(product([0, 1], repeat=max(self.levels) - 1))
        vectors = [
            [list(accumulate([1, *r])) for r in rises if sum(r) == top - 1] for top in self.levels
        ]
        chains = (zip(*choice, strict=True) for choice in product(*vectors))
        return maximal({list(filter(self.ok, chain))[-1] for chain in chains})

    def stepwise(self, turns):
        K = [1] * len(self.levels)
        for i in turns:
            K[i] = max(k for k in range(1, self.levels[i] + 1) if self.ok([*K[:i], k, *K[i + 1 :]]))
        return tuple(K)
