"""One split of a table into training and test rows, and classifiers trained on it."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.dummy import DummyClassifier

from rsutils._arrays import DECIMALS, best_first, unit_scaled
from rsutils._checks import check_count
from rsutils.study.classifiers import NearestNeighbours, vote
from rsutils.study.scores import Prediction
from rsutils.tables import DecisionTable
from rsutils.tables.schema import UnseenCategoryWarning

MAX_INDICATORS = 64  # the most frequent categories of an attribute get a column each

Rows = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Derived:
    """Columns that a method made, for all the rows of a table and laid out as the table's are."""

    values: NDArray[np.float64]
    is_categorical: NDArray[np.bool_]


Source = DecisionTable | Derived


@dataclass(eq=False)
class Fold:
    """Training and test rows, by position in the whole table, so that a split copies nothing."""

    table: DecisionTable
    rows: Rows  # what a method sees, unlabelled rows included
    test: Rows
    labels: Rows  # of all the table's rows; those of the training rows may be hidden or wrong
    order: Rows  # ties go to the earlier training row, and many files are sorted by class
    seed: int
    _numbers: dict[Source, NDArray] = field(default_factory=dict, init=False)
    _indicators: dict[Source, dict[int, NDArray]] = field(default_factory=dict, init=False)
    _predictions: dict[tuple, Prediction] = field(default_factory=dict, init=False)

    @classmethod
    def whole(cls, table: DecisionTable, seed: int) -> Fold:
        """Return the fold that trains on every row and tests none."""
        check_count("seed", seed, least=0)
        rows = np.arange(len(table))
        return cls(table, rows, rows[:0], table.labels, rows, seed)

    def split(self, folds: int, repeats: int = 1) -> Iterator[Fold]:
        """Yield stratified folds of the training rows."""
        known = self.rows[self.labels[self.rows] >= 0]
        check_count("folds", folds, 2, len(known))
        check_count("repeats", repeats, least=1)
        rng, tests = np.random.default_rng(self.seed), []
        for _ in range(repeats):
            # Shuffle, line up by class, and deal like cards.
            order = rng.permutation(known)
            order = order[np.argsort(self.labels[order], kind="stable")]
            tests += [np.sort(order[fold::folds]) for fold in range(folds)]
        order = rng.permutation(known)
        for test, seed in zip(tests, rng.integers(2**31, size=len(tests)).tolist(), strict=True):
            rows = np.setdiff1d(self.rows, test, assume_unique=True)
            yield Fold(self.table, rows, test, self.labels, order, seed)

    def spoiled(self, hide: float = 0, noise: float = 0) -> Fold:
        """Hide a share of the training labels, and change a share to another class."""
        if not (hide or noise):
            return self
        labels, classes = self.labels.copy(), len(self.table.classes)
        known = self.rows[labels[self.rows] >= 0]
        rng = np.random.default_rng(self.seed)
        hidden, wrong = (
            rng.permutation(known)[: int(round(rate * len(known), 6))] for rate in (hide, noise)
        )
        labels[wrong] = (labels[wrong] + rng.integers(1, classes, len(wrong))) % classes
        labels[hidden] = -1
        return replace(self, labels=labels)

    @cached_property
    def train(self) -> Rows:
        """The labelled training rows, shuffled."""
        return self.order[self._visible[self.order] >= 0]

    @cached_property
    def inner(self) -> list[Fold]:
        """The folds within the training rows, on which parameters are chosen."""
        return list(self.split(min(5, len(self.train))))

    @cached_property
    def training(self) -> DecisionTable:
        """The table that a method sees."""
        spoiled = self.labels is not self.table.labels
        return self._relabelled(self.rows) if spoiled else self.table.take(self.rows)

    @cached_property
    def masked(self) -> DecisionTable:
        """The whole table, with only the labels that a method may see."""
        return self._relabelled(np.arange(len(self.table)))

    @cached_property
    def _visible(self) -> Rows:
        labels = np.full(len(self.labels), -1)
        labels[self.rows] = self.labels[self.rows]
        return labels

    def _relabelled(self, rows: Rows) -> DecisionTable:
        frame, labels = self.table.frame.iloc[rows].copy(), self._visible[rows]
        named = pd.Series(self.table.classes.take(labels), frame.index)
        frame[self.table.decision] = named.mask(labels < 0)
        return self.table._like(frame)

    def numbers(self, source: Source) -> NDArray:
        """Return a number for each cell: gaps filled and scaled to [0, 1] by the training rows."""
        if source not in self._numbers:
            values = np.array(source.values, order="F")
            for column in np.flatnonzero(np.isnan(values).any(axis=0)):
                _fill(values[:, column], self.train, source.is_categorical[column])
            self._numbers[source] = unit_scaled(values, like=values[self.train])
        return self._numbers[source]

    def features(self, source: Source, columns: tuple[int, ...]) -> NDArray:
        """Return `numbers` for some columns, with a column of 0 and 1 for each category."""
        numbers = self.numbers(source)
        if not columns:
            return np.zeros((len(numbers), 1))
        if not source.is_categorical[list(columns)].any():
            return numbers[:, columns]
        indicators = self._indicators.setdefault(source, {})
        for column in columns:
            if source.is_categorical[column] and column not in indicators:
                levels, counts = np.unique(numbers[self.train, column], return_counts=True)
                frequent = levels[best_first(counts)[:MAX_INDICATORS]]
                indicators[column] = np.equal.outer(numbers[:, column], frequent)
        blocks = [indicators[c] if c in indicators else numbers[:, c, None] for c in columns]
        return np.concatenate(blocks, axis=1, dtype=float)

    def predict(self, classifier: Any, source: Source, columns: tuple[int, ...]) -> Prediction:
        """Predict the test rows, fitting once for each distinct subset."""
        key = (classifier, source, columns)
        if key not in self._predictions:
            X = self.features(source, columns)
            self._predictions[key] = self.fit_predict(classifier, X[self.train], X[self.test])
        return self._predictions[key]

    def fit_predict(self, classifier: Any, training: Any, tested: Any) -> Prediction:
        """Train a copy of a classifier on the rows `train`, and predict the rows `test`."""
        labels, classes = self.labels[self.train], len(self.table.classes)
        if type(classifier) is NearestNeighbours:  # without scikit-learn's checks, for speed
            shares = vote(training, labels, tested, classifier.k, classes).round(DECIMALS)
            return Prediction(shares, shares.argmax(axis=1))
        present, numbered = np.unique(labels, return_inverse=True)  # some classifiers allow no gap
        model = self.seeded(classifier if len(present) > 1 else DummyClassifier())
        # A rare category is bound to turn up in the test rows alone.
        with warnings.catch_warnings(action="ignore", category=UnseenCategoryWarning):
            predicted = present[model.fit(training, numbered).predict(tested)]
            probabilities = np.equal.outer(predicted, np.arange(classes)).astype(float)
            if hasattr(model, "predict_proba"):
                probabilities[:, present] = model.predict_proba(tested)
        # Where the classifier takes the most probable class, rounding errors do not break a tie.
        rounded, usual = probabilities.round(DECIMALS), predicted == probabilities.argmax(axis=1)
        return Prediction(rounded, np.where(usual, rounded.argmax(axis=1), predicted))

    def seeded(self, estimator: Any) -> Any:
        """Copy an estimator, and give it the fold's seed wherever it has none of its own."""
        copy = clone(estimator)
        unset = {
            name: self.seed
            for name, value in copy.get_params().items()
            if name.endswith("random_state") and value is None
        }
        return copy.set_params(**unset)


def _fill(column: NDArray, train: Rows, categorical: bool) -> None:
    """Fill a column's gaps in place with its training rows' commonest category or median."""
    gaps = np.isnan(column)
    seen = column[train[~gaps[train]]]
    if not len(seen):
        column[:] = 0
    else:
        column[gaps] = np.bincount(seen.astype(int)).argmax() if categorical else np.median(seen)
