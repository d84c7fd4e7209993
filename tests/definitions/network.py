"""The network paper's definitions, as slow and as plain as they come."""

from fractions import Fraction
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
from hypothesis import strategies as st


class Context:
    """A formula is a tuple of (attribute, value), and a rule is (formula, value, backward)."""

    def __init__(self, frame, edges, decisions):
        self.rows, self.attributes = frame.to_dict("index"), list(frame)
        self.conditions = [a for a in frame if a not in decisions]
        self.links = {(x, y) for edge in edges for x, y in (edge, edge[::-1]) if x != y}

    def meeting(self, formula):
        return [x for x, row in self.rows.items() if all(row[a] == v for a, v in formula)]

    def intent(self, nodes, value, among):
        return [a for a in among if all(self.rows[x][a] == value for x in nodes)]

    def influence(self, nodes, sign):
        def shared(x, y):
            return sum(self.rows[x][a] == self.rows[y][a] == sign for a in self.attributes)

        return [sum(1 + shared(x, y) for y in nodes if (x, y) in self.links) for x in nodes]

    def characteristics(self, nodes, sign):
        if len(nodes) < 2:
            return 0, 0
        c, scale = self.influence(nodes, sign), (len(nodes) - 1) * (len(self.attributes) + 1)
        largest = max(c)
        return sum(c) / scale, sum(largest - each for each in c) / scale

    def confidence(self, formula, decision, value):
        nodes = self.meeting(formula)
        return Fraction(sum(self.rows[x][decision] == value for x in nodes), len(nodes))

    def measures(self, formula, decision, value):
        both = self.meeting([*formula, (decision, value)])
        coverage = len(both) / len(self.meeting([(decision, value)]))
        confidence = float(self.confidence(formula, decision, value))
        return len(both), confidence, coverage, *self.characteristics(both, value)

    def reductions(self, formula, decision, value, mode):
        def confidence(part):
            return self.confidence(part, decision, value)

        now = confidence(formula)
        if mode == "all":
            parts = [p for k in range(len(formula)) for p in combinations(formula, k + 1)]
            same = [p for p in parts if confidence(p) == now]
            return [p for p in same if not any(set(q) < set(p) for q in same)]
        for literal in formula:
            if rest := tuple(other for other in formula if other != literal):
                then = confidence(rest)
                if then == now or (mode == "not_lower" and then > now):
                    formula, now = rest, then
        return [formula]

    def rules(self, decision, mode=None):
        def shared(nodes, value):
            return tuple((a, value) for a in self.intent(nodes, value, self.conditions))

        cases = {value: self.meeting([(decision, value)]) for value in (1, -1, 0)}
        found = [(shared(nodes, value), value, True) for value, nodes in cases.items() if nodes]
        for value in (1, -1):
            for formula in filter(None, dict.fromkeys(shared([x], value) for x in cases[value])):
                parts = self.reductions(formula, decision, value, mode) if mode else [formula]
                found += [(part, value, False) for part in parts]
        return {
            (formula, value, backward): self.measures(formula, decision, value)
            for formula, value, backward in dict.fromkeys(found)
            if formula
        }

    def near(self, nodes):
        return {y for x, y in self.links if x in nodes}

    def neighbours(self, node, order):
        seen = ring = {node}
        for _ in range(order):
            ring = self.near(ring) - seen
            seen = seen | ring
        return ring

    def suspects(self, decision):
        exposed = self.near(self.meeting([(decision, 1)]))
        return {x for x in exposed if self.rows[x][decision] == 0}

    def worst_contact(self, node, decision):
        return max((self.rows[x][decision] for x in self.near({node})), default=-1)


def similar_pairs(frame, decisions, threshold=0.5):
    rows, width = frame.drop(columns=decisions).to_dict("index"), frame.shape[1]
    return [
        (x, y)
        for x, y in combinations(rows, 2)
        if sum(rows[x][a] == rows[y][a] for a in rows[x]) / width > threshold
    ]


def as_twin_rules(rules):
    """The package's table of rules, in the shape that `Context.rules` returns."""
    numbers = rules[["support", "confidence", "coverage", "M1", "M2"]].itertuples(index=False)
    keys = [(tuple(r.conditions.items()), r.value, r.backward) for r in rules["rule"]]
    return dict(zip(keys, map(tuple, numbers), strict=True))


def scores(coded, positive, rows):
    """The BiR classifier's score of some coded rows, from a coded training table."""
    twin = Context(coded.assign(target=np.where(positive, 1, -1)), [], ["target"])
    votes = {}
    for (formula, _, backward), (_, confidence, *_) in twin.rules("target", "not_lower").items():
        if not backward and confidence >= 0.5:
            members = twin.meeting([*formula, ("target", 1)])
            votes[formula] = (len(members) + 1) / (len(twin.meeting(formula)) + 2)
    return [
        np.mean(
            [np.mean(positive)] + [w for f, w in votes.items() if all(row[a] == v for a, v in f)]
        )
        for row in rows.to_dict("records")
    ]


def random_network(nodes, conditions, edges, seed=0, shares=(1 / 3, 1 / 3, 1 / 3)):
    values = np.random.default_rng(seed).choice([1, 0, -1], (nodes, conditions + 1), p=shares)
    frame = pd.DataFrame(values, columns=[*(f"c{i}" for i in range(conditions)), "d"])
    return frame, nx.gnm_random_graph(nodes, edges, seed)


@st.composite
def networks(draw):
    """A table with a decision "d", and a graph whose nodes come in another order."""
    nodes = draw(st.sampled_from([1, 2, 5, 9, 20, 70]))
    shares = draw(st.sampled_from([(0.4, 0.2, 0.4), (0.8, 0.1, 0.1), (0.5, 0, 0.5), (0, 0.5, 0.5)]))
    sizes = draw(st.integers(1, 6)), draw(st.integers(0, 3 * nodes))
    frame, graph = random_network(nodes, *sizes, draw(st.integers(0, 999)), shares)
    return frame[::-1], graph
