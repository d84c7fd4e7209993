"""A classifier that votes with reduced three-way rules."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, assert_all_finite
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
)

from rsutils._arrays import DECIMALS
from rsutils._checks import check_choice, check_frame, check_share
from rsutils._display import TextFrame
from rsutils._progress import progress
from rsutils.estimators.inputs import as_frame
from rsutils.papers.network.coding import Bands
from rsutils.papers.network.patterns import ANY, Matcher, Patterns, forward_patterns
from rsutils.tables import as_list


@dataclass(frozen=True)
class _Ballot:
    """The rules for and against one class."""

    label: int
    prior: float
    codes: list[NDArray[np.int8]]
    patterns: Patterns
    members: NDArray[np.int64]  # of the class, among the training rows that a rule covers
    covered: NDArray[np.int64]

    @property
    def votes(self) -> NDArray[np.float64]:
        return (self.members + 1) / (self.covered + 2)


class BiRClassifier(ClassifierMixin, BaseEstimator):
    """Classify by the rules of bidirectional extraction (BiR), and say which rules were used.

    Fan, Luo and Li (2022) give the rules but not their classifier, so the coding and the vote are
    our design. Columns are coded as by `network.code_automatically`. Each training row gives a
    forward rule, which is then reduced. A rule that covers k rows, m of them in the class, votes
    (m + 1) / (k + 2). A row's score is the mean of the class's training share and the votes of the
    rules that it meets. With more than two classes each stands against the rest, and the scores
    are scaled to sum to 1. A tie goes to the first class. No network is read.

    `X` may be a DataFrame with text and gaps, or an array of numbers with NaN. A gap or an unseen
    category meets no literal. Fitting takes time in proportion to rows² × columns × classes.

    Parameters
    ----------
    reduction : {"not_lower", "equal", "all"}, default "not_lower"
        See `network.reduce_rules`.
    min_confidence : float, default 0.5
        Rules that are right less often on the training rows are dropped.
    categorical : list of str, optional
        Columns whose numbers are only codes; for an array, "x0", "x1" and so on.

    Attributes
    ----------
    classes_ : ndarray
    n_features_in_ : int
    feature_names_in_ : ndarray
        Only after fitting on a DataFrame whose column names are text.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> iris = load_dataset("iris")
    >>> model = BiRClassifier().fit(iris.X, iris.y)
    >>> model.predict(iris.X.head(1)).tolist()
    ['Iris-setosa']
    >>> model.explain(iris.X.iloc[0]).head(1)[["rule", "support"]]
                                               rule  support
    0  if PL ≤ 4.9 then class is not Iris-virginica       98
    """

    def __init__(
        self,
        reduction: str = "not_lower",
        min_confidence: float = 0.5,
        categorical: Sequence[Hashable] | None = None,
    ) -> None:
        self.reduction = reduction
        self.min_confidence = min_confidence
        self.categorical = categorical

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def fit(self, X: Any, y: ArrayLike) -> Self:
        """Learn the coding and the rules from labelled rows."""
        check_share("min_confidence", self.min_confidence)
        frame, labels = self._frame(X, reset=True), column_or_1d(y, warn=True)
        check_consistent_length(frame, labels)
        if gaps := pd.isna(labels).sum():
            raise ValueError(f"y has {gaps:,} missing labels (NaN). Drop those rows first.")
        assert_all_finite(labels, input_name="y")
        check_classification_targets(labels)
        self.classes_, labels = np.unique(labels, return_inverse=True)
        self._subject = f"{y.name} is " if isinstance(y, pd.Series) and y.name else ""
        coded = as_list(self.categorical)
        for name in coded:
            check_choice("categorical column", name, frame.columns.tolist())
        columns = progress(frame.items(), "Coding", frame.shape[1])
        self._bands = [Bands(column, name in coded) for name, column in columns]
        bands = self._in_bands(frame)
        standing = [1] if len(self.classes_) == 2 else range(len(self.classes_))
        self._ballots = [
            self._learn(bands, label, labels == label) for label in progress(standing, "Classes")
        ]
        return self

    def _learn(self, bands: list[NDArray], label: int, positive: NDArray[np.bool_]) -> _Ballot:
        codes = [b.by_target(found, positive) for b, found in zip(self._bands, bands, strict=True)]
        values = _coded(codes, bands)
        matcher, kept = Matcher(values), []
        for sign, target in [(1, positive), (-1, ~positive)]:
            patterns = matcher.reduce(
                forward_patterns(values[target], sign), target, self.reduction
            )
            hits, covered = matcher.counts(patterns, target)
            kept.append(patterns[hits / covered >= self.min_confidence])
        patterns = np.vstack(kept)
        return _Ballot(label, positive.mean(), codes, patterns, *matcher.counts(patterns, positive))

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """Return each class's score, in the order of `classes_`. They are not calibrated."""
        check_is_fitted(self)
        frame = self._frame(X, reset=False)
        bands, columns = self._in_bands(frame), []
        for ballot in self._ballots:
            total, voters = np.full(len(frame), ballot.prior), np.ones(len(frame))
            votes = ballot.votes
            for block, met in Matcher(_coded(ballot.codes, bands)).meeting(ballot.patterns):
                total += votes[block] @ met
                voters += met.sum(axis=0)
            columns.append(total / voters)
        scores = np.column_stack([1 - columns[0], *columns] if len(self.classes_) == 2 else columns)
        return (scores / scores.sum(axis=1, keepdims=True)).round(DECIMALS)

    def predict(self, X: Any) -> NDArray:
        """Return the class with the highest score."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def rules(self) -> pd.DataFrame:
        """Return every rule in the columns' own terms, the best supported first.

        Returns
        -------
        DataFrame
            "support" counts the training rows that meet both sides of the "rule", and "confidence"
            is their share of those that meet its conditions. "vote" is what the rule adds to the
            score of "class"; with two classes that is always the second.
        """
        check_is_fitted(self)
        return self._listed([np.arange(len(ballot.patterns)) for ballot in self._ballots])

    def explain(self, row: Any) -> pd.DataFrame:
        """Return the rules behind one prediction, laid out as by `rules`.

        Parameters
        ----------
        row : Series, or a DataFrame or array of one row
            If it meets no rule, the result is empty and the most frequent class is predicted.
        """
        check_is_fitted(self)
        if np.ndim(row) == 1:
            row = row.to_frame().T if isinstance(row, pd.Series) else [row]
        frame = self._frame(row, reset=False)
        if len(frame) != 1:
            raise ValueError(f"explain takes one row, not {len(frame):,}. Try X.iloc[0].")
        bands = self._in_bands(frame)
        met = [(b.patterns == ANY) | (b.patterns == _coded(b.codes, bands)) for b in self._ballots]
        return self._listed([np.flatnonzero(literals.all(axis=1)) for literals in met])

    def _listed(self, chosen: list[NDArray[np.intp]]) -> pd.DataFrame:
        rows = []
        for ballot, rules in zip(self._ballots, chosen, strict=True):
            name, votes = self.classes_[ballot.label], ballot.votes
            other = self.classes_[0] if len(self.classes_) == 2 else f"not {name}"
            words = {
                (c, sign): bands.describe(np.flatnonzero(codes == sign).tolist())
                for c, (bands, codes) in enumerate(zip(self._bands, ballot.codes, strict=True))
                for sign in {1, -1} & set(codes.tolist())
            }
            for i in rules:
                sign, covered = ballot.patterns[i].min(), ballot.covered[i]
                premise = " and ".join(
                    words[c, sign] for c in np.flatnonzero(ballot.patterns[i] != ANY).tolist()
                )
                support = ballot.members[i] if sign == 1 else covered - ballot.members[i]
                text = f"if {premise} then {self._subject}{name if sign == 1 else other}"
                rows.append((text, support, support / covered, name, votes[i]))
        listed = TextFrame(rows, columns=["rule", "support", "confidence", "class", "vote"])
        return listed.sort_values("support", ascending=False, kind="stable", ignore_index=True)

    def _frame(self, X: Any, reset: bool) -> pd.DataFrame:
        if isinstance(X, pd.DataFrame):
            check_frame(X)
        return as_frame(self, X, reset)

    def _in_bands(self, frame: pd.DataFrame) -> list[NDArray[np.intp]]:
        pairs = zip(progress(self._bands, "Coding"), frame.items(), strict=True)
        return [bands.of(column) for bands, (_, column) in pairs]


def _coded(codes: list[NDArray[np.int8]], bands: list[NDArray[np.intp]]) -> NDArray[np.int8]:
    return np.column_stack([code[band] for code, band in zip(codes, bands, strict=True)])
