"""Cross-validation of attribute subsets, and of the methods that choose them."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone

from rsutils._arrays import DECIMALS, best_first, unit_scaled
from rsutils._checks import check_count
from rsutils._progress import progress
from rsutils.study import scores
from rsutils.study.classifiers import NearestNeighbours
from rsutils.tables import Attributes, DecisionTable, as_list, check_two_classes

MAX_INDICATORS = 64  # the most frequent categories of an attribute get a column each

Method = Attributes | Callable[[DecisionTable], Attributes]


class CrossValidation:
    """Stratified folds of one table, on which any number of subsets and selectors are scored.

    Only labelled rows are tested and train the classifiers. Unlabelled rows are shown to every
    selector. Gaps are filled (median, or most frequent category), numbers scaled to [0, 1] and
    categories one-hot encoded from the training rows alone. The predictions of a repeat's folds
    are pooled and scored once, so a class may be rarer than the folds are many. Classifiers get
    their rows in a seeded random order.

    Parameters
    ----------
    table : DecisionTable
    classifiers : dict of name to classifier, optional
        By default 3 nearest neighbours. One without ``predict_proba``, such as ``SVC()``, gives
        all the probability to its prediction, so its ROC curve has a single corner.
    folds, repeats, seed : int

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> from rsutils.papers.semi_supervised import t3i
    >>> wine = load_dataset("wine")
    >>> CrossValidation(wine).accuracy({"all": wine.attributes, "T3I": t3i}).round(2)
      method classifier  size  accuracy
    0    all       3-NN  13.0      0.95
    1    T3I       3-NN   5.0      0.95
    """

    def __init__(
        self,
        table: DecisionTable,
        classifiers: Mapping[str, Any] | None = None,
        folds: int = 5,
        repeats: int = 1,
        seed: int = 0,
    ) -> None:
        self._known = np.flatnonzero(check_two_classes(table).labels >= 0)
        check_count("folds", folds, 2, len(self._known))
        check_count("repeats", repeats, least=1)
        self.table, self.repeats = table, repeats
        self.classifiers = dict(classifiers or {"3-NN": NearestNeighbours(3)})
        rng = np.random.default_rng(seed)
        self.tests: list[NDArray[np.intp]] = []
        for _ in range(repeats):
            # Shuffle, line up by class, and deal like cards.
            order = rng.permutation(self._known)
            order = order[np.argsort(table.labels[order], kind="stable")]
            self.tests += [np.sort(order[fold::folds]) for fold in range(folds)]
        # Ties go to the earlier training row, and many files are sorted by class.
        self._shuffled = rng.permutation(self._known)
        self._predictions: dict[tuple[int, tuple[int, ...]], NDArray[np.float64]] = {}

    @property
    def splits(self) -> list[tuple[NDArray[np.intp], NDArray[np.intp]]]:
        """Each fold's training and test rows, by position, as scikit-learn's ``cv=`` takes them.

        The training rows are all the others, unlabelled ones included.
        """
        return [(self._others(test), test) for test in self.tests]

    def _others(self, test: NDArray[np.intp]) -> NDArray[np.intp]:
        return np.delete(np.arange(len(self.table)), test)

    def accuracy(self, methods: Mapping[Hashable, Method], name: str = "method") -> pd.DataFrame:
        """Return the mean subset size and the accuracy of each method with each classifier.

        Parameters
        ----------
        methods : dict
            Each value is a fixed list of attributes, or a function that takes a fold's training
            table and returns attributes. Only the second keeps test rows out of the selection.
        name : str
            The name of the column that holds the keys of `methods`.
        """
        return self._score(methods, name, lambda *pooled: {"accuracy": scores.accuracy(*pooled)})

    def report(self, methods: Mapping[Hashable, Method], name: str = "method") -> pd.DataFrame:
        """Return what `accuracy` does, with AUC, precision, recall, G-mean and the ROC curve."""
        return self._score(methods, name, scores.report)

    def _score(
        self, methods: Mapping[Hashable, Method], name: str, measure: Callable[..., dict]
    ) -> pd.DataFrame:
        if not isinstance(methods, Mapping):
            raise TypeError("methods must be a dict from a name to a subset or a function.")
        methods = {key: m if callable(m) else as_list(m) for key, m in methods.items()}
        shape = (len(self.classifiers), self.repeats, len(self.table), len(self.table.classes))
        pooled = {key: np.zeros(shape) for key in methods}
        sizes = dict.fromkeys(methods, 0)
        selects = any(map(callable, methods.values()))
        for fold, test in enumerate(progress(self.tests, "Folds")):
            train = self._shuffled[~np.isin(self._shuffled, test)]
            seen = self.table.take(self._others(test)) if selects else None
            features: dict[int, NDArray] = {}
            for key, method in methods.items():
                chosen = method(seen) if seen and callable(method) else method
                columns = tuple(sorted(self.table.positions(chosen)))
                if (fold, columns) not in self._predictions:
                    features |= {c: self._encode(c, train) for c in columns if c not in features}
                    X = np.column_stack([features[c] for c in columns] or [np.zeros(shape[2])])
                    self._predictions[fold, columns] = self._predict(X, train, test)
                repeat = fold * self.repeats // len(self.tests)
                pooled[key][:, repeat, test] = self._predictions[fold, columns]
                sizes[key] += len(columns)
        truth, rows = self.table.labels[self._known], []
        for key in methods:
            for classifier, repeats in zip(self.classifiers, pooled[key], strict=True):
                found = [measure(truth, probabilities[self._known]) for probabilities in repeats]
                means = {score: np.mean([f[score] for f in found], axis=0) for score in found[0]}
                size = sizes[key] / len(self.tests)
                rows.append({name: key, "classifier": classifier, "size": size, **means})
        return pd.DataFrame(rows)

    def _encode(self, column: int, train: NDArray[np.intp]) -> NDArray:
        values = self.table.values[:, column]
        seen = values[train][~np.isnan(values[train])]
        if not len(seen):
            return np.zeros(len(values))
        if not self.table.is_categorical[column]:
            if np.isnan(values).any():
                values = np.nan_to_num(values, nan=np.median(seen))
            return unit_scaled(values, like=seen)
        levels, counts = np.unique(seen, return_counts=True)
        frequent = levels[best_first(counts)[:MAX_INDICATORS]]
        return np.equal.outer(np.nan_to_num(values, nan=frequent[0]), frequent).astype(float)

    def _predict(self, X: NDArray, train: NDArray[np.intp], test: NDArray[np.intp]) -> NDArray:
        probabilities = np.zeros((len(self.classifiers), len(test), len(self.table.classes)))
        labels = self.table.labels[train]
        present = np.unique(labels)
        for out, classifier in zip(probabilities, self.classifiers.values(), strict=True):
            if len(present) == 1:
                out[:, present] = 1
                continue
            model = clone(classifier).fit(X[train], labels)
            if hasattr(model, "predict_proba"):
                out[:, present] = model.predict_proba(X[test])
            else:
                out[np.arange(len(test)), model.predict(X[test])] = 1
        return probabilities.round(DECIMALS)
