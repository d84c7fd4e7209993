"""Running methods of every kind on the folds of one table: the one cross-validation loop."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone, is_classifier
from sklearn.pipeline import Pipeline

from rsutils._arrays import best_first
from rsutils._checks import check_choice
from rsutils._progress import progress
from rsutils.study import scores
from rsutils.study.folds import Derived, Fold, Source
from rsutils.study.methods import Matched, OnAllRows, Varied
from rsutils.tables import DecisionTable, as_list

OWN = "own"  # in place of a classifier's name, for a method that is a classifier itself


@dataclass(frozen=True)
class Choice:
    """What a method made of the training rows: columns to train on, or a classifier of its own."""

    source: Source
    columns: tuple[int, ...]
    attributes: list[Hashable]
    classifier: Any = None
    seconds: float = 0.0
    parameters: Mapping[str, Any] = field(default_factory=dict)

    def predict(self, fold: Fold, classifier: Any) -> scores.Prediction:
        """Predict a fold's test rows."""
        if self.classifier is None:
            return fold.predict(classifier, self.source, self.columns)
        if _reads_frames(self.classifier):
            X = _frame(fold.table)
            return fold.fit_predict(self.classifier, X.iloc[fold.train], X.iloc[fold.test])
        return fold.predict(self.classifier, self.source, self.columns)


class Outcome(NamedTuple):
    """One method's predictions, with one classifier, for the test rows of one fold."""

    method: Hashable
    setting: int  # the place of the swept parameters in their grid
    swept: Mapping[str, Any]
    classifier: str
    choice: Choice
    test: NDArray[np.intp]
    prediction: scores.Prediction


@dataclass
class Trial:
    """Methods at work on one fold. Each runs once for each setting of its parameters."""

    fold: Fold
    methods: Mapping[Hashable, Any]
    tuner: Any
    judges: Callable[[], Iterable[Fold]]  # the folds that choose among parameters
    whole: Trial | None = None
    _done: dict[tuple, Choice] = field(default_factory=dict, init=False)

    def choices(self, method: Any) -> list[tuple[dict[str, Any], Choice]]:
        """Run a method, and return what it chose at each setting of its swept parameters."""
        if isinstance(method, OnAllRows):
            return (self.whole or self).choices(method.method)
        if isinstance(method, Matched):
            check_choice("method", method.leader, self.methods)
            led = self.choices(self.methods[method.leader])
            return [(swept, self._matched(method, len(c.attributes))) for swept, c in led]
        if not isinstance(method, Varied):
            return [({}, self._run(method, {}))]
        found = [(setting, self._run(method.method, setting)) for setting in method.settings]
        if not method.best:
            return found
        if (id(method),) not in self._done:
            self._done[id(method),] = self._best([choice for _, choice in found])
        return [({}, self._done[id(method),])]

    def _best(self, candidates: list[Choice]) -> Choice:
        started, accuracy = perf_counter(), np.zeros(len(candidates))
        if len({(c.source, c.columns, c.classifier) for c in candidates}) > 1:
            for fold in self.judges():
                truth = fold.labels[fold.test]
                accuracy += [
                    scores.accuracy(truth, c.predict(fold, self.tuner).classes) for c in candidates
                ]
        seconds = perf_counter() - started + sum(choice.seconds for choice in candidates)
        return replace(candidates[best_first(accuracy)[0]], seconds=seconds)

    def _matched(self, method: Matched, size: int) -> Choice:
        table = self.fold.table
        if method.ranker is None or not size:
            rng = np.random.default_rng([self.fold.seed, 1])
            drawn, names = rng.permutation(table.values.shape[1])[:size], table.attributes
            return _subset(table, [names[column] for column in drawn])
        return self._run(method.ranker, {}, size)

    def _run(self, method: Any, setting: dict[str, Any], *size: int) -> Choice:
        values = [v if isinstance(v, str | float | int) else id(v) for v in setting.values()]
        key = (id(method), tuple(setting), repr(values), size)
        if key not in self._done:
            training = self.fold.training if callable(method) else None  # not part of its time
            started = perf_counter()
            if hasattr(method, "fit"):
                choice = _estimated(self.fold, clone(method).set_params(**setting))
            else:
                answer = method(training, *size, **setting) if callable(method) else method
                choice = _answered(self.fold, answer)
            self._done[key] = replace(choice, seconds=perf_counter() - started, parameters=setting)
        return self._done[key]


@dataclass(frozen=True)
class Experiment:
    """What stays the same while methods are cross-validated on table after table."""

    classifiers: Mapping[str, Any]
    folds: int
    repeats: int
    seed: int
    tuner: Any
    reveal: bool = False

    def outcomes(
        self,
        table: DecisionTable,
        methods: Mapping[Hashable, Any],
        spoilings: Iterable[tuple[float, ...]] = ((0, 0),),
        failures: dict[Hashable, Exception] | None = None,
    ) -> Iterator[tuple[tuple[float, ...], Outcome]]:
        """Yield every outcome, fold by fold, at each pair of rates of hidden and of wrong labels.

        A method's error is raised, unless there is a dict of `failures` to note it in.
        """
        if not isinstance(methods, Mapping) or not methods:
            raise TypeError("methods must be a dict from a name to a method, such as a function.")
        methods = {name: list(m) if isinstance(m, Iterator) else m for name, m in methods.items()}
        whole = Fold.whole(table, self.seed)

        def outer() -> Iterator[Fold]:
            return whole.split(self.folds, self.repeats)

        leaks = {s: Trial(whole.spoiled(*s), methods, self.tuner, outer) for s in spoilings}
        for fold in progress(outer(), "Folds", self.folds * self.repeats):
            revealed = {noise: fold.spoiled(0, noise) for _, noise in leaks}
            for (hide, noise), leak in leaks.items():
                seen = fold.spoiled(hide, noise) if hide else revealed[noise]
                trial = Trial(seen, methods, self.tuner, lambda seen=seen: seen.inner, leak)  # type: ignore[misc]
                for name in (name for name in methods if name not in (failures or {})):
                    try:
                        found = [
                            *self._tested(trial, name, revealed[noise] if self.reveal else seen)
                        ]
                    except Exception as error:
                        if failures is None:
                            raise
                        failures[name], found = error, []
                    yield from (((hide, noise), outcome) for outcome in found)

    def _tested(self, trial: Trial, name: Hashable, fold: Fold) -> Iterator[Outcome]:
        for place, (swept, choice) in enumerate(trial.choices(trial.methods[name])):
            if choice.classifier is None:
                for label, classifier in self.classifiers.items():
                    predicted = choice.predict(fold, classifier)
                    yield Outcome(name, place, swept, label, choice, fold.test, predicted)
            else:
                started, predicted = perf_counter(), choice.predict(trial.fold, None)
                choice = replace(choice, seconds=choice.seconds + perf_counter() - started)
                yield Outcome(name, place, swept, OWN, choice, fold.test, predicted)


def _subset(table: DecisionTable, attributes: Any) -> Choice:
    names = list(dict.fromkeys(as_list(attributes)))
    if any(isinstance(name, bool | np.bool_) for name in names):  # they would pass for 0 and 1
        raise TypeError("A method gave a mask. It must return names, as table.X.columns[mask].")
    return Choice(table, tuple(sorted(table.positions(names))), names)


def _answered(fold: Fold, answer: Any) -> Choice:
    """Read a function's answer: attributes, or a function that rewrites any table's columns."""
    if answer is None or isinstance(answer, DecisionTable | pd.DataFrame):
        raise TypeError(
            f"A method gave {'None' if answer is None else 'a table'}. It must return a list of "
            "attributes (table.attributes for all), or a function that transforms a table."
        )
    return _derived(fold, answer(fold.masked)) if callable(answer) else _subset(fold.table, answer)


def _estimated(fold: Fold, estimator: Any) -> Choice:
    """Read a scikit-learn classifier, selector or transformer as a method."""
    table, names = fold.table, fold.table.attributes
    first = estimator = clone(estimator)
    while isinstance(first, Pipeline) or hasattr(first, "estimator"):
        first = first[0] if isinstance(first, Pipeline) else first.estimator
    if hasattr(first, "not_identifiers"):  # the table has settled which those are
        first.set_params(not_identifiers=names)
    selects = hasattr(estimator, "get_support")
    if is_classifier(estimator) and not selects:  # RFE is both
        return replace(_subset(table, names), classifier=estimator)
    estimator = fold.seeded(estimator)
    if selects and _is_ours(estimator):  # these learn from unlabelled rows too
        labels = fold.labels[fold.rows]
        estimator.fit(_frame(table).iloc[fold.rows], np.where(labels < 0, np.nan, labels))
    elif _reads_frames(estimator):
        X = _frame(table)
        estimator.fit(X.iloc[fold.train], fold.labels[fold.train])
    else:
        X = fold.numbers(table) if selects else fold.features(table, tuple(range(len(names))))
        estimator.fit(X[fold.train], fold.labels[fold.train])
    if selects:
        return _subset(table, [names[column] for column in np.flatnonzero(estimator.get_support())])
    return _derived(fold, estimator.transform(X))


def _derived(fold: Fold, made: Any) -> Choice:
    """Take new columns for all rows. One that is constant on the training rows does not count."""
    if isinstance(made, DecisionTable):
        source, names = Derived(made.values, made.is_categorical), made.attributes
    else:
        frame = pd.DataFrame(made.toarray() if hasattr(made, "toarray") else made).infer_objects()
        text = np.array([dtype.kind not in "iuf" for dtype in frame.dtypes], bool)
        values = np.empty(frame.shape)
        values[:, ~text] = frame.loc[:, ~text].to_numpy(float, na_value=np.nan)
        for column in np.flatnonzero(text):
            codes = pd.factorize(frame.iloc[:, column], sort=True)[0]
            values[:, column] = np.where(codes < 0, np.nan, codes)
        source, names = Derived(values, text), frame.columns.tolist()
    if len(source.values) != len(fold.table):
        raise ValueError(
            f"A transformation must keep every row, but made {len(source.values):,} "
            f"of {len(fold.table):,}."
        )
    seen = source.values[fold.rows]
    columns = tuple(np.flatnonzero(np.fmax.reduce(seen) > np.fmin.reduce(seen)).tolist())
    return Choice(source, columns, [names[column] for column in columns])


def _is_ours(estimator: Any) -> bool:
    return any(c.__module__.startswith("rsutils.estimators") for c in type(estimator).__mro__)


def _reads_frames(estimator: Any) -> bool:
    """Say whether an estimator prepares text and gaps itself, or needs numbers from us."""
    inner = getattr(estimator, "estimator", None)
    own = isinstance(estimator, Pipeline) or _is_ours(estimator)
    return own or (inner is not None and _reads_frames(inner))


def _frame(table: DecisionTable) -> pd.DataFrame:
    """Return the attributes, with numbers that are only codes marked as categories."""
    X = table.X
    coded = [name for name in table.categorical if X[name].dtype.kind in "iuf"]
    return X.astype(dict.fromkeys(coded, "category")) if coded else X
