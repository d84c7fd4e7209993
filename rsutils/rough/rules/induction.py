"""Decision rules: minimal conditions under which a label is certain, or possible."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from rsutils.rough.granules import Granules
from rsutils.rough.relations import Missing, Radius, column_radii, within
from rsutils.rough.rules.covering import cover
from rsutils.rough.rules.frame import Rules, rule_table
from rsutils.rough.rules.rule import Condition, Origin, Rule, around
from rsutils.tables import DecisionTable
from rsutils.tables.intervals import Interval
from rsutils.tables.schema import Schema

MAX_CELLS = 3_000_000  # labelled rows times attributes; noise needs a rule for every few rows


def decision_rules(
    table: DecisionTable, *, radius: Radius = None, missing: Missing = "wildcard"
) -> Rules:
    """Cover the labelled rows with rules, with no rule and no condition to spare.

    An object in the positive region is covered by a *certain* rule, which no object of another
    class could meet, whatever its gaps hide. Any other is covered by a *possible* rule, which stays
    inside the upper approximation of its class and is no less confident than all the object's
    values together; if those favour other classes, so does the rule. The cover is found greedily,
    from the first uncovered row each time, so it need not be the smallest.

    Parameters
    ----------
    table : DecisionTable
        With at most 3 million labelled cells. Cut measurements with `discretize` first.
    radius, missing
        See `positive_region`. A radius gives conditions that are ranges.

    Returns
    -------
    Rules
        A DataFrame with certain rules first, then by support. "support" counts the rows that meet
        the rule and have its "decision", "confidence" is their share of the rows that meet it, and
        "coverage" their share of the class. `classify` applies the rules, or any selection of
        them, and their `save` method keeps them.

    Examples
    --------
    >>> from rsutils import load_example
    >>> decision_rules(load_example("flu")).head(2)[["rule", "kind", "support", "coverage"]]
                                 rule     kind  support  coverage
    0   if fever = none then flu = no  certain        2  0.666667
    1  if fever = high then flu = yes  certain        2  0.400000
    """
    granules = Granules(table, within(radius, missing))
    values, relation = table.values[granules.rows], granules.discernibility
    if values.size > MAX_CELLS:
        raise ValueError(
            f"{len(values):,} rows of {values.shape[1]:,} attributes are past the limit of "
            f"{MAX_CELLS:,} cells. Select attributes first, or use table.sample()."
        )
    radii = column_radii(table, radius, [*range(values.shape[1])]).tolist()
    origin, filled = Origin(Schema.of(table)), ~np.isnan(values.T) | (missing == "value")
    made: dict[Hashable, Condition] = {}

    def condition(a: int, seed: int, met: np.ndarray) -> Condition:
        attribute, number = origin.schema.attributes[a], float(values[seed, a])
        value: Any = number
        if np.isnan(number):
            value = None
        elif attribute.kind != "numeric":
            value = attribute.categories[int(number)]
        elif radii[a]:
            # The relation forgives rounding errors, so a neighbour may lie a hair outside.
            near, seen = around(number, radii[a]), values[met, a]
            value = Interval(min(near.low, seen.min()), max(near.high, seen.max()), "both")
        return made.setdefault((a, value), Condition(attribute.name, (value,)))

    rows: list[dict[str, Any]] = []
    counts = None if relation.positive.all() else granules.counts().to_numpy()
    for label, decision in enumerate(table.classes.tolist()):
        inside = granules.labels == label
        allowed = {"certain": inside}
        if counts is not None and (inside & ~relation.positive).any():
            allowed["possible"] = counts[:, label] > 0  # the upper approximation
        for kind, region in allowed.items():
            for seed, used, met in cover(relation, filled, inside, region, kind == "certain"):
                conditions, hits = [condition(a, seed, met) for a in used], int(inside[met].sum())
                rule = Rule.of(origin, conditions, decision, possibly=kind == "possible")
                shares = {"confidence": hits / len(met), "coverage": hits / inside.sum()}
                rows.append({"rule": rule, "kind": kind, "support": hits, **shares})
    return rule_table(sorted(rows, key=lambda row: (row["kind"], -row["support"])), origin)
