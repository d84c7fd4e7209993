"""Applying rules to rows."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rsutils._arrays import DECIMALS, best_first
from rsutils._checks import listing
from rsutils.rough.rules.rule import Origin, Rule
from rsutils.tables import DecisionTable
from rsutils.tables.columns import as_pandas
from rsutils.tables.schema import Schema


def classify(rules: Any, rows: Any, default: Any = None) -> pd.Series:
    """Give each row a decision, in the way that the rules were made for.

    Among the rules of `decision_rules` the most trustworthy that a row meets decides. That is the
    one with the highest (support + 1) / (rows that meet it + 2), so a long record counts for more
    than a single success; a tie goes to the rule listed first. In the list of a `RuleClassifier`
    the earliest decides, and the rules of a `BiRClassifier` vote. A gap meets no condition but
    "is missing".

    Parameters
    ----------
    rules : DataFrame, or a fitted RuleClassifier or BiRClassifier
        From `decision_rules`, a model or `load_rules`, or some rows of such a table.
    rows : DataFrame, DecisionTable or one row
        Read as by `Schema.conform`. Rules from a discretized table apply to the raw numbers too.
    default : optional
        The answer where no rule applies. Without it that answer is missing, but rules that vote
        give the commonest class.

    Returns
    -------
    Series
        With the index of `rows`.

    Examples
    --------
    >>> from rsutils import decision_rules, load_example
    >>> new = pd.DataFrame({"fever": ["high"], "cough": "no", "aches": "yes", "tired": "yes"})
    >>> classify(decision_rules(load_example("flu")), new).tolist()
    ['yes']
    """
    origin = origin_of(rules := getattr(rules, "rules_", rules))
    X = read(rules, rows)
    if origin.method == "vote":
        scores, voted = tally(rules, X, origin)
        choices = [label for label, _ in origin.shares]
        chosen = np.where(voted | (default is None), scores.argmax(axis=1), -1)
    else:
        choices, chosen = rules["decision"].tolist(), deciding(rules, X)
    answers = np.fromiter([*choices, np.nan if default is None else default], object)
    return pd.Series(answers[chosen], X.index, name="decision").infer_objects()


def origin_of(rules: Any) -> Origin:
    """Check a table of rules, and return what they share."""
    if not isinstance(rules, pd.DataFrame):
        raise TypeError(
            f"Expected a table of rules or a fitted model, not this {type(rules).__name__}. "
            "For a saved file, use rs.load_rules(path)."
        )
    if lacking := {"rule", "decision", "support", "confidence"} - set(rules):
        raise ValueError(f"The rules lack their column {listing(sorted(lacking))}.")
    if not all(isinstance(rule, Rule) for rule in rules["rule"].tolist()):
        raise TypeError(
            "The rules' text alone cannot be applied. Keep them with rules.save(path), and get "
            "them back with rs.load_rules(path)."
        )
    origins = list({id(rule.origin): rule.origin for rule in rules["rule"].tolist()}.values())
    if any(o.method != "best" for o in origins) and any(o != origins[0] for o in origins):
        raise ValueError("These rules come from several models. Apply each model's rules alone.")
    return origins[0] if origins else rules.attrs.get("origin", Origin(Schema(())))


def read(rules: pd.DataFrame, rows: Any) -> pd.DataFrame:
    """Return the columns that the rules test, read as in training."""
    if isinstance(rows, DecisionTable):
        rows = rows._source  # a new table may have set aside a column that the rules test
    elif isinstance(rows, pd.Series | dict):
        rows = pd.DataFrame([rows])
    elif not isinstance(rows := as_pandas(rows), pd.DataFrame):
        rows = pd.DataFrame(np.atleast_2d(rows)).add_prefix("x")
    return Schema.of(rules).conform(rows)


def meeting(rules: list[Rule], X: pd.DataFrame) -> Iterator[NDArray[np.bool_]]:
    """Yield the rows that meet each rule, testing each distinct condition once."""
    columns, everyone = dict(X.items()), np.packbits(np.ones(len(X), bool))
    conditions = {condition for rule in rules for condition in rule.conditions}
    bits = {c: np.packbits(c.matches(columns[c.attribute])) for c in conditions}
    for rule in rules:
        met = everyone
        for condition in rule.conditions:
            met = met & bits[condition]
        yield np.unpackbits(met, count=len(X)).view(bool)


def trust(rules: pd.DataFrame) -> NDArray[np.float64]:
    """Return each rule's confidence as if it had been right once more and wrong once more."""
    return ((rules["support"] + 1) / (rules["support"] / rules["confidence"] + 2)).to_numpy(float)


def deciding(rules: pd.DataFrame, X: pd.DataFrame) -> NDArray[np.intp]:
    """Return the place of the rule that decides each row, or -1."""
    listed, chosen = rules["rule"].tolist(), np.full(len(X), -1)
    ordered = listed and listed[0].origin.method == "first"
    order = best_first([-rule.position for rule in listed] if ordered else trust(rules))[::-1]
    for place, met in zip(order, meeting([listed[i] for i in order], X), strict=True):
        np.putmask(chosen, met, place)  # the better rules come later, and overwrite
    return chosen


def tally(rules: pd.DataFrame, X: pd.DataFrame, origin: Origin) -> tuple[NDArray, Any]:
    """Return each row's score for each class, and whether any rule voted on it."""
    listed, place = rules["rule"].tolist(), {c: i for i, (c, _) in enumerate(origin.shares)}
    totals = np.outer([share for _, share in origin.shares], np.ones(len(X)))
    voters = np.ones(totals.shape, np.int32)
    for rule, vote, met in zip(listed, trust(rules), meeting(listed, X), strict=True):
        label, vote = place[rule.decision], 1 - vote if rule.negated else vote
        if len(place) == 2 and label == 0:  # one score serves both classes
            label, vote = 1, 1 - vote
        rows = np.flatnonzero(met)
        totals[label][rows] += vote
        voters[label][rows] += 1
    scores = totals / voters
    if len(place) == 2:
        scores[0] = 1 - scores[1]
    return (scores / scores.sum(axis=0)).T.round(DECIMALS), (voters > 1).any(axis=0)
