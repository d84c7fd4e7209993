"""Decision rules: minimal conditions under which a label is certain, or possible."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rsutils._arrays import best_first
from rsutils._checks import listing
from rsutils._display import TextFrame
from rsutils.rough.covering import cover
from rsutils.rough.engine.runs import is_within
from rsutils.rough.granules import Granules
from rsutils.rough.relations import Missing, Radius, column_radii, within
from rsutils.tables import DecisionTable
from rsutils.tables.columns import as_numbers
from rsutils.tables.intervals import Interval

MAX_CELLS = 3_000_000  # labelled rows times attributes; noise needs a rule for every few rows


@dataclass(frozen=True)
class Condition:
    """A test of one attribute: equal to a value, within a radius of it, or missing (None).

    A value that `DecisionTable.discretize` gave to an interval also matches the numbers inside it.

    Examples
    --------
    >>> test = Condition("fever", Interval(37, 39))
    >>> print(test, test.matches(pd.Series([36.5, 38.0])))
    37 ≤ fever < 39 [False  True]
    """

    attribute: Hashable
    value: Any
    radius: float = 0.0

    def matches(self, column: pd.Series) -> NDArray[np.bool_]:
        """Say which values meet the condition."""
        if self.value is None:
            return column.isna().to_numpy()
        numeric, interval = column.dtype.kind in "iuf", bounds(self.value)
        if numeric and (interval or self.radius):
            values = as_numbers(column)
            if interval:
                return (interval[0] <= values) & (values < interval[1])
            return is_within(values - self.value, self.radius)
        distinct = column.dropna().unique().tolist()
        same_type = any(isinstance(value, str) == isinstance(self.value, str) for value in distinct)
        if distinct and not same_type:
            raise ValueError(
                f"Column {self.attribute!r} holds {distinct[0]!r}, where the rules have "
                f"{self.value!r}. Read the new rows in the same way as the table."
            )
        return column.isin([self.value]).to_numpy()

    def __str__(self) -> str:
        if self.value is None:
            return f"{self.attribute} is missing"
        if self.radius:
            low, high = self.value - self.radius, self.value + self.radius
            return f"{low:.10g} ≤ {self.attribute} ≤ {high:.10g}"
        if interval := bounds(self.value):
            low, high = (repr(end).removesuffix(".0") for end in interval)
            if np.isinf(interval).any():
                return f"{self.attribute} {self.value}"
            return f"{low} ≤ {self.attribute} < {high}"
        return f"{self.attribute} = {_plain(self.value)}"


class Rule(str):
    """A rule's text, which remembers its `conditions`.

    Examples
    --------
    >>> from rsutils import load_example
    >>> decision_rules(load_example("flu"))["rule"][0].conditions
    (Condition(attribute='fever', value='none', radius=0.0),)
    """

    conditions: tuple[Condition, ...]


def decision_rules(
    table: DecisionTable, *, radius: Radius = None, missing: Missing = "wildcard"
) -> pd.DataFrame:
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
    DataFrame
        Certain rules first, then by support. "support" counts the rows that meet the rule and have
        its "decision", "confidence" is their share of the rows that meet it, and "coverage" their
        share of the class. `classify` applies the rules, or any selection of them.

    Examples
    --------
    >>> from rsutils import load_example
    >>> decision_rules(load_example("flu")).head(2)[["rule", "kind", "support", "coverage"]]
                                 rule     kind  support  coverage
    0   if fever = none then flu = no  certain        2  0.666667
    1  if fever = high then flu = yes  certain        2  0.400000
    """
    granules = Granules(table, within(radius, missing))
    relation, labels, known = granules.discernibility, granules.labels, granules.rows
    names = granules.attributes
    radii = column_radii(
        table, dict(radius) if hasattr(radius, "items") else radius, [*range(len(names))]
    )  # type: ignore[arg-type]
    if len(labels) * len(names) > MAX_CELLS:
        raise ValueError(
            f"{len(labels):,} rows of {len(names):,} attributes are past the limit of "
            f"{MAX_CELLS:,} cells. Select attributes first, or use table.sample()."
        )
    filled = ~np.isnan(table.values[known].T) | (missing == "value")
    columns, codes = [column for _, column in table.X.iloc[known].items()], table.codes[:, known]
    values = table.values[known]
    rows: list[list[Any]] = []

    @cache
    def condition(a: int, code: int) -> Condition:
        row = int((codes[a] == code).argmax())
        cell = (
            columns[a].iloc[[row]].tolist()[0] if table.is_categorical[a] else float(values[row, a])
        )
        return Condition(names[a], None if pd.isna(cell) else cell, float(radii[a]))

    for label, decision in enumerate(table.classes.tolist()):
        inside = labels == label
        allowed = {"certain": inside}
        if (inside & ~relation.positive).any():
            allowed["possible"] = granules.counts().to_numpy()[:, label] > 0
        for kind in allowed:
            hedge = "possibly " * (kind == "possible")
            for seed, used, met in cover(relation, filled, inside, allowed[kind], not hedge):
                conditions = tuple(condition(a, codes[a, seed]) for a in used)
                premise = " and ".join(map(str, conditions)) or "anything"
                rule = Rule(f"if {premise} then {hedge}{table.decision} = {_plain(decision)}")
                rule.conditions, support = conditions, int(inside[met].sum())
                rows.append(
                    [rule, decision, kind, support, support / len(met), support / inside.sum()]
                )
    rows.sort(key=lambda row: (row[2], -row[3]))
    rules = TextFrame(
        rows, columns=["rule", "decision", "kind", "support", "confidence", "coverage"]
    )
    return rules.assign(rule=pd.Series([row[0] for row in rows], dtype=object))


def classify(
    rules: pd.DataFrame, rows: pd.DataFrame | pd.Series | DecisionTable, default: Any = None
) -> pd.Series:
    """Give each row the decision of the most trustworthy rule that it meets.

    That is the one with the highest (support + 1) / (rows that meet it + 2), so a long record
    counts for more than a single success. A tie goes to the rule listed first. A gap meets no
    condition on a value.

    Parameters
    ----------
    rules : DataFrame
        From `decision_rules`, or some of its rows.
    rows : DataFrame, DecisionTable or one row
        Rules from a discretized table apply to the raw numbers too.
    default : optional
        The answer where no rule applies; missing unless given.

    Examples
    --------
    >>> from rsutils import load_example
    >>> new = pd.DataFrame({"fever": ["high"], "cough": "no", "aches": "yes", "tired": "yes"})
    >>> classify(decision_rules(load_example("flu")), new).tolist()
    ['yes']
    """
    if isinstance(rows, pd.Series | dict):
        rows = pd.DataFrame([rows])
    X = rows.X if isinstance(rows, DecisionTable) else rows.infer_objects()
    if lacking := {"rule", "decision", "support", "confidence"} - set(rules):
        raise ValueError(f"The rules lack their column {listing(sorted(lacking))}.")
    if not all(isinstance(rule, Rule) for rule in rules["rule"]):
        raise TypeError("rules must come from decision_rules. Their text alone cannot be applied.")
    conditions = dict.fromkeys(condition for rule in rules["rule"] for condition in rule.conditions)
    if absent := dict.fromkeys(c.attribute for c in conditions if c.attribute not in X):
        raise ValueError(f"The rules need column {listing(absent)}, which the rows lack.")
    meets = {c: np.packbits(c.matches(X[c.attribute])) for c in conditions}
    trust = (rules["support"] + 1) / (rules["support"] / rules["confidence"] + 2)
    answers = np.full(len(X), np.nan if default is None else default, object)
    undecided = np.packbits(np.ones(len(X), bool))
    for i in best_first(trust.to_numpy(float)):
        met = np.bitwise_and.reduce(
            [undecided, *(meets[c] for c in rules["rule"].iat[i].conditions)]
        )
        answers[np.unpackbits(met, count=len(X)).view(bool)] = rules["decision"].iat[i]
        undecided ^= met
    return pd.Series(answers, X.index, name="decision").infer_objects()


def _plain(value: Any) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def bounds(value: Any) -> tuple[float, float] | None:
    """Return the ends of an interval, or None for any other value."""
    return (value.low, value.high) if isinstance(value, Interval) else None
