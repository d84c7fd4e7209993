"""Making a list of rules short, and its cuts round."""

import math

import numpy as np
from numpy.typing import NDArray

from rsutils.estimators.covering import Draft, Literal, passing
from rsutils.rough.engine.bits import Words, count, pack
from rsutils.tables import DecisionTable


def pruned(rules: list[Draft], table: DecisionTable, most: float) -> list[Draft]:
    """Delete rules and conditions that do not save enough errors, and rules beyond the `most`."""
    price = max(1, math.sqrt(len(table) / 200))  # the errors that a condition has to save
    classes = pack(table.labels == np.arange(len(table.classes))[:, None])
    everyone, rules = pack(np.ones(len(table), bool)), list(rules)
    bits = {one: pack(one.holds(table.values)) for literals, _ in rules for one in literals}

    def versions(literals: list[Literal]) -> Words:
        """Return the rows met by a rule, by nothing, and by the rule without each condition."""
        parts = [literals[:i] + literals[i + 1 :] for i in range(len(literals)) if literals[1:]]
        met = [np.bitwise_and.reduce([bits[one] for one in part]) for part in [literals, *parts]]
        return np.array([met[0], everyone ^ everyone, *met[1:]])

    met = [versions(literals) for literals, _ in rules]
    while rules:
        goals = classes[[label for _, label in rules]]
        changes = _changes(met, goals, classes, everyone)
        moves = [
            (change + price * (len(literals) if j == 0 else 1), i, j)
            for i, (literals, _) in enumerate(rules)
            for j, change in enumerate(changes[i])
        ]
        saving, i, j = max(moves, key=lambda move: move[0])
        if saving < 0:
            if len(rules) <= most:
                break
            i, j = max(range(len(rules)), key=lambda i: changes[i][0]), 0
        if j == 0:
            del rules[i], met[i]
        else:
            literals, label = rules[i]
            rules[i] = (literals[: j - 1] + literals[j:], label)
            met[i] = versions(rules[i][0])
    return rules


def _changes(met: list[Words], goals: Words, classes: Words, everyone: Words) -> list[list[int]]:
    """Count the further rows that the list gets right with each other version of each rule."""
    whole = np.array([versions[0] for versions in met])
    reaching = np.bitwise_and.accumulate(np.vstack([everyone, ~whole[:-1]]))
    right_later, met_later = np.zeros((2, *whole.shape), np.uint64)
    for i in range(len(met) - 1, 0, -1):
        right_later[i - 1] = whole[i] & goals[i] | ~whole[i] & right_later[i]
        met_later[i - 1] = whole[i] | met_later[i]
    changes = []
    for i, versions in enumerate(met):
        passed = reaching[i] & ~versions
        right = count(reaching[i] & goals[i] & versions | passed & right_later[i])
        right += count(passed[:, None] & (classes & ~met_later[i])).max(axis=1)  # by the default
        changes.append((right[1:] - right[0]).tolist())
    return changes


def rounded(literals: list[Literal], values: NDArray, reaching: NDArray) -> list[Literal]:
    """Round a rule's cuts as far as leaves it meeting the same ones of the rows that reach it."""
    literals = list(literals)
    for i, (column, sign, cut) in enumerate(literals):
        if sign in ("≤", ">"):
            seen = values[passing(literals[:i] + literals[i + 1 :], values, reaching), column]
            low, high = seen[seen <= cut], seen[seen > cut]
            if len(low) and len(high):
                literals[i] = Literal(column, sign, roundest(float(low.max()), float(high.min())))
    return literals


def roundest(low: float, high: float) -> float:
    """Return the number with the fewest digits from `low` to short of `high`, near their middle."""
    middle, half = low / 2 + high / 2, high / 2 - low / 2
    ceiling = high - 1e-14 * abs(high)  # 0.1 + 0.2 is a hair over 0.3, until a file rounds it
    coarsest = -math.ceil(math.log10(max(half, 1e-300))) - 1
    for places in range(max(coarsest, -307), coarsest + 4):
        for cut in round(middle, places), round(low, places):
            # A cut on a value leaves it no margin, so that is only for steps as small as the gap.
            if low < cut < ceiling or (cut == low and 10.0**-places <= 2.001 * half):
                return cut
    return low
