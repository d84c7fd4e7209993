"""Extracting, reducing and measuring rules (Definitions 18 to 21, Algorithms 1 and 2)."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from rsutils._checks import check_choice
from rsutils._display import TextFrame
from rsutils.papers.network.context import NetworkContext
from rsutils.papers.network.formulas import Rule
from rsutils.papers.network.patterns import (
    ANY,
    MODES,
    Matcher,
    Patterns,
    distinct,
    forward_patterns,
)
from rsutils.tables import Attributes, as_list

Kind = tuple[Hashable, int, bool]  # a rule's decision, its value, and whether it is backward


def extract_rules(
    context: NetworkContext,
    decision: Hashable,
    conditions: Attributes | None = None,
    reduction: str | None = None,
) -> pd.DataFrame:
    """Mine the rules of one decision in both directions (Algorithm 1).

    A *backward* rule says what all the nodes with one decision value share. A *forward* rule
    leads from all that one node shows to its decision, if that is 1 or -1. Either holds only
    literals with the decision's own value, so 1 should always be the sign that speaks for it.

    Parameters
    ----------
    context : NetworkContext
    decision : str
    conditions : list of str, optional
        The conditions to use; by default all.
    reduction : {"equal", "not_lower", "all"}, optional
        Reduce the forward rules, as `reduce_rules` does.

    Returns
    -------
    DataFrame
        As from `measure_rules`. Backward rules for 1, -1 and 0 come first, then forward rules
        for 1 and for -1 in the order of the nodes. Empty and repeated rules are left out.

    Examples
    --------
    >>> import networkx as nx
    >>> frame = pd.DataFrame({"fever": [1, 1, 1], "aches": [1, 1, -1], "flu": [1, 1, -1]})
    >>> context = NetworkContext(frame, nx.path_graph(3), ["flu"])
    >>> extract_rules(context, "flu", reduction="equal")[["rule", "support", "confidence"]]
                              rule  support  confidence
    0  if flu then fever and aches        2         1.0
    1      if no flu then no aches        1         1.0
    2            if aches then flu        2         1.0
    3      if no aches then no flu        1         1.0
    """
    outcomes = context.outcomes(decision)
    columns = _condition_columns(context, context.conditions if conditions is None else conditions)
    values = np.full_like(context.values, ANY)
    values[:, columns] = context.values[:, columns]
    groups: dict[Kind, Patterns] = {}
    for value in (1, -1, 0):
        if len(rows := values[outcomes == value]):
            shared = np.where((rows == value).all(axis=0, keepdims=True), value, ANY)
            groups[decision, value, True] = distinct(shared.astype(np.int8))
    for value in (1, -1):
        groups[decision, value, False] = forward_patterns(values[outcomes == value], value)
    return _measured(context, groups, reduction)


def reduce_rules(
    context: NetworkContext, rules: pd.DataFrame | Iterable[Rule], mode: str = "equal"
) -> pd.DataFrame:
    """Drop the literals that forward rules do not need (Algorithm 2).

    Parameters
    ----------
    context : NetworkContext
    rules : DataFrame with a "rule" column, or a list of Rule
        Backward rules are kept as they are.
    mode : {"equal", "not_lower", "all"}, default "equal"
        "equal" goes once through the columns and drops a literal if the confidence stays the same
        (Definition 20). "not_lower" also drops it if the confidence rises, which the paper's
        Table 5 needs. Both depend on the order of the columns and keep at least one literal.
        "all" finds every minimal non-empty part with the rule's confidence.

    Returns
    -------
    DataFrame
        As from `measure_rules`, without repeats, and grouped by decision value and direction.

    Raises
    ------
    ValueError
        In mode "all", which is exponential, if a rule has more than 20 literals or the rules of
        one decision value have more than 2**25 parts. Also if no node meets a rule's conditions.

    Examples
    --------
    >>> import networkx as nx
    >>> frame = pd.DataFrame({"fever": [1, -1], "aches": [1, -1], "flu": [1, -1]})
    >>> context = NetworkContext(frame, nx.path_graph(2), ["flu"])
    >>> reduce_rules(context, [Rule({"fever": 1, "aches": 1}, "flu")], "all")["rule"].tolist()
    [if fever then flu, if aches then flu]
    """
    check_choice("reduction mode", mode, MODES)
    return _measured(context, _grouped(context, rules)[0], mode)


def measure_rules(context: NetworkContext, rules: pd.DataFrame | Iterable[Rule]) -> pd.DataFrame:
    """Measure any rules on a context.

    Parameters
    ----------
    context : NetworkContext
    rules : DataFrame with a "rule" column, or a list of Rule

    Returns
    -------
    DataFrame
        A row for each rule, in the order given. "support" counts the nodes that meet both sides.
        In either "direction", "confidence" (the paper's mu) is their share of the nodes that meet
        the conditions, and "coverage" (omega) their share of those with the decision's value; a
        share of no nodes is NaN. "M1" and "M2" describe their sub-network, with the decision's
        value as the sign.

    Examples
    --------
    >>> import networkx as nx
    >>> frame = pd.DataFrame({"fever": [1, 1, 1, 1], "flu": [1, 1, -1, 0]})
    >>> context = NetworkContext(frame, nx.path_graph(4), ["flu"])
    >>> measure_rules(context, [Rule({"fever": 1}, "flu")])
                    rule direction  support  confidence  coverage   M1   M2
    0  if fever then flu   forward        2         0.5       1.0  2.0  0.0
    """
    groups, places = _grouped(context, rules)
    return _measured(context, groups, None).set_axis(places).sort_index().reset_index(drop=True)


def _condition_columns(context: NetworkContext, names: Attributes) -> list[int]:
    columns = context.columns(names)
    for column in columns:
        if (name := context.attributes[column]) in context.decisions:
            raise ValueError(f"{name!r} is a decision, so it cannot be one of the conditions.")
    return columns


def _grouped(context: NetworkContext, rules: Any) -> tuple[dict[Kind, Patterns], list[int]]:
    """Return the patterns of each kind of rule, and where each stood in the list."""
    rules = as_list(rules["rule"] if isinstance(rules, pd.DataFrame) else rules)
    patterns = np.full((len(rules), len(context.attributes)), ANY, np.int8)
    places = defaultdict(list)
    for i, rule in enumerate(rules):
        if not isinstance(rule, Rule):
            raise TypeError(f"{rule!r} is not a Rule. Write Rule({{'fever': 1}}, 'flu').")
        patterns[i, _condition_columns(context, rule.conditions)] = list(rule.conditions.values())
        places[rule.decision, rule.value, rule.backward].append(i)
    groups = {kind: patterns[rows] for kind, rows in places.items()}
    return groups, [i for rows in places.values() for i in rows]


def _rules(context: NetworkContext, patterns: Patterns, kind: Kind) -> list[Rule]:
    return [
        Rule({a: v for a, v in zip(context.attributes, row, strict=True) if v != ANY}, *kind)
        for row in patterns.tolist()
    ]


def _measured(
    context: NetworkContext, groups: dict[Kind, Patterns], mode: str | None
) -> pd.DataFrame:
    """Reduce the forward rules if a mode is given, and lay all out with their measures."""
    matcher, rules, numbers = Matcher(context.values), [], [np.empty((5, 0))]
    for kind, patterns in groups.items():
        decision, value, backward = kind
        target = context.outcomes(decision) == value
        if mode is not None and not backward:
            if len(unmet := patterns[matcher.counts(patterns, target)[1] == 0]):
                raise ValueError(
                    f"No node meets the conditions of '{_rules(context, unmet, kind)[0]}', so it "
                    "has no confidence to keep. Leave it out."
                )
            patterns = matcher.reduce(patterns, target, mode)
        rules += _rules(context, patterns, kind)
        for _, met in matcher.meeting(patterns):
            both = met & target
            support = both.sum(axis=1)
            with np.errstate(invalid="ignore"):
                shares = support / met.sum(axis=1), support / target.sum()
            numbers.append(
                np.array([support, *shares, *context.characteristics_of_each(both, value)])
            )
    support, confidence, coverage, average, difference = np.hstack(numbers)
    return TextFrame(
        {
            "rule": pd.Series(rules, dtype=object),
            "direction": ["backward" if rule.backward else "forward" for rule in rules],
            "support": support.astype(int),
            "confidence": confidence,
            "coverage": coverage,
            "M1": average,
            "M2": difference,
        }
    )
