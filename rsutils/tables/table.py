"""The decision table: objects in rows, attributes in columns, and one column to predict."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from rsutils._checks import (
    check_choice,
    check_count,
    check_frame,
    check_index,
    check_share,
    listing,
)
from rsutils._display import preview
from rsutils._progress import progress
from rsutils.tables.columns import as_codes, as_numbers, check_not_measured, holds_categories
from rsutils.tables.discretization import Method, cut_points, intervals

Attributes: TypeAlias = Iterable[Hashable] | Hashable


class DecisionTable:
    """Objects described by numeric and categorical attributes, with a decision.

    The table keeps a copy of the data and never changes, nor does it change `frame`.

    Parameters
    ----------
    frame : DataFrame
        One row an object. NaN, None and ``pd.NA`` are missing values or missing labels.
    decision : str
        The column that holds the labels. Each distinct value is a class.
    categorical : list of str or "all", optional
        Columns whose numbers are only codes. Text, Boolean and ``category`` columns are
        categorical without being named.

    Attributes
    ----------
    decision : str
        The name of the decision column.
    classes : Index
        The distinct known labels, sorted.
    values : ndarray of shape (objects, attributes)
        Numbers as they are, categories as their rank in sorted order, NaN for a gap. Read-only.
    labels : ndarray of shape (objects,)
        Each object's position in `classes`, or -1 if its label is missing. Read-only.
    is_categorical : ndarray of bool, shape (attributes,)

    Examples
    --------
    >>> frame = pd.DataFrame(
    ...     {"cough": ["yes", "no", None], "fever": [39.5, 37, 38], "flu": ["yes", "no", None]}
    ... )
    >>> table = DecisionTable(frame, decision="flu")
    >>> table.attributes, table.categorical
    (['cough', 'fever'], ['cough'])
    >>> table
    DecisionTable(3 objects, 1 numeric and 1 categorical attributes, 2 classes of 'flu',
                  1 missing values, 1 missing labels)
    """

    def __init__(
        self, frame: pd.DataFrame, decision: Hashable, categorical: Attributes | None = None
    ) -> None:
        check_frame(frame)
        check_choice("decision column", decision, frame.columns.tolist())
        if frame.shape[1] == 1:
            raise ValueError(f"The table has no attributes: {decision!r} is its only column.")
        self.decision = decision
        self._X = frame.drop(columns=[decision]).infer_objects().copy()
        self._y = frame[decision].copy()
        self._position = {name: i for i, name in enumerate(self._X.columns.tolist())}
        everything = isinstance(categorical, str) and categorical == "all"
        declared = as_list(frame.columns if everything else categorical)
        self.is_categorical = np.zeros(len(self._position), bool)
        self.is_categorical[self.positions(name for name in declared if name != decision)] = True
        self.values = np.empty(self._X.shape, order="F")
        numeric = [dtype.kind in "iuf" for dtype in self._X.dtypes]
        others = np.flatnonzero(self.is_categorical | np.logical_not(numeric))
        columns = self._X.iloc[:, others].items()
        for i, (_, column) in zip(progress(others, "Coding"), columns, strict=True):
            self.is_categorical[i] = self.is_categorical[i] or holds_categories(column)
            self.values[:, i] = as_codes(column) if self.is_categorical[i] else np.nan
        self.values[:, ~self.is_categorical] = as_numbers(self._X.loc[:, ~self.is_categorical])
        self.labels, self.classes = pd.factorize(self._y, sort=True)
        if self.classes.empty:
            raise ValueError(
                f"No row has a label: the decision column {decision!r} is wholly missing. "
                "Label at least one row, or name another column as the decision."
            )
        if decision not in declared:
            check_not_measured(self.classes, len(frame), decision)
        for array in (self.values, self.labels, self.is_categorical):
            array.flags.writeable = False

    def _like(self, frame: pd.DataFrame) -> DecisionTable:
        declared = [name for name in [*self.categorical, self.decision] if name in frame]
        return DecisionTable(frame, self.decision, declared)

    @cached_property
    def codes(self) -> NDArray:
        """A row for each attribute: its distinct values numbered from 1, and 0 for a gap."""
        codes = np.fmax(self.values.T, -1)
        for column in np.flatnonzero(~self.is_categorical):
            codes[column] = pd.factorize(self.values[:, column])[0]
        codes += 1
        return codes.astype(np.min_scalar_type(int(codes.max())))

    @property
    def X(self) -> pd.DataFrame:
        """The attributes' values."""
        return self._X.copy(deep=False)

    @property
    def y(self) -> pd.Series:
        """The labels."""
        return self._y.copy(deep=False)

    @property
    def frame(self) -> pd.DataFrame:
        """The attributes, then the decision."""
        return pd.concat([self._X, self._y], axis=1)

    @property
    def attributes(self) -> list[Hashable]:
        """The names of the attributes, in column order."""
        return list(self._position)

    @property
    def categorical(self) -> list[Hashable]:
        """The names of the categorical attributes."""
        return self._X.columns[self.is_categorical].tolist()

    @property
    def objects(self) -> pd.Index:
        """The index labels of all objects."""
        return self._X.index

    @property
    def labelled(self) -> pd.Index:
        """The objects that have a label."""
        return self.objects[self.labels >= 0]

    @property
    def unlabelled(self) -> pd.Index:
        """The objects whose label is missing."""
        return self.objects[self.labels < 0]

    def __len__(self) -> int:
        return len(self.labels)

    def positions(self, attributes: Attributes) -> list[int]:
        """Return the column numbers of the named attributes, each once.

        Examples
        --------
        >>> from rsutils import load_dataset
        >>> load_dataset("wine").positions(["ash", "alcohol"])
        [2, 0]
        """
        if attributes is None:
            raise TypeError("Name the attributes, as a list. For all, pass table.attributes.")
        names = as_list(attributes)
        for name in names:
            check_choice("attribute", name, self._position)
        return [self._position[name] for name in dict.fromkeys(names)]

    def take(self, rows: ArrayLike) -> DecisionTable:
        """Return the table of the rows at some positions, or under a Boolean mask.

        Examples
        --------
        >>> from rsutils import load_dataset
        >>> load_dataset("wine").take([0, 100]).y.tolist()
        [0, 1]
        """
        return self._like(self.frame.iloc[rows])

    def keep(self, attributes: Attributes) -> DecisionTable:
        """Return the table with only some of its attributes.

        Examples
        --------
        >>> from rsutils import load_dataset
        >>> load_dataset("wine").keep(["hue", "ash"]).attributes
        ['hue', 'ash']
        """
        return self._like(self.frame.iloc[:, [*self.positions(attributes), -1]])

    def sample(self, size: int | None, seed: int = 0) -> DecisionTable:
        """Return at most `size` random rows in their original order, or all if `size` is None.

        Examples
        --------
        >>> from rsutils import load_dataset
        >>> len(load_dataset("wine").sample(50))
        50
        """
        if size is not None:
            check_count("size", size, least=1)
        # The seed alone would draw the very rows that `hide_labels` hid with it.
        rng = np.random.default_rng([seed, len(self.unlabelled)])
        return self.take(np.sort(rng.permutation(len(self))[:size]))

    def hide_labels(self, rate: float, seed: int = 0) -> DecisionTable:
        """Return the table with a share of its known labels, rounded down, made missing.

        With one seed, the labels hidden at a lower rate are among those hidden at a higher one.

        Examples
        --------
        >>> from rsutils import load_dataset
        >>> len(load_dataset("wine").hide_labels(0.5).unlabelled)
        89
        """
        check_share("The rate of hidden labels", rate)
        known = np.random.default_rng(seed).permutation(np.flatnonzero(self.labels >= 0))
        count = int(round(rate * len(known), 6))  # 0.29 * 100 falls just short of 29
        frame = self.frame
        frame[self.decision] = self._y.mask(np.isin(np.arange(len(self)), known[:count]))
        return self._like(frame)

    def cut_points(self, bins: int = 4, method: Method = "quantile") -> dict[Hashable, list[float]]:
        """Return the cuts that `discretize` would make in each numeric attribute.

        Examples
        --------
        >>> from rsutils import load_dataset
        >>> load_dataset("iris").cut_points(3, "supervised")["PL"]
        [2.45, 4.75]
        """
        names, numeric = self.attributes, progress(np.flatnonzero(~self.is_categorical), "Cutting")
        return {names[c]: cut_points(self.values[:, c], bins, method, self.labels) for c in numeric}

    def discretize(
        self,
        bins: int = 4,
        method: Method = "quantile",
        cuts: Mapping[Hashable, Iterable[float]] | None = None,
    ) -> DecisionTable:
        """Return the table with each numeric attribute cut into named intervals.

        Parameters
        ----------
        bins : int, default 4
            The most intervals. A value at a cut goes to the upper one.
        method : {"quantile", "width", "supervised"}, default "quantile"
            Equal counts, equal widths, or the cuts that most lower the entropy of the labels.
        cuts : dict of name to numbers, optional
            Your own cuts for some attributes, or another table's `cut_points`.

        Examples
        --------
        >>> from rsutils import load_dataset
        >>> load_dataset("iris").discretize(2, cuts={"PW": [1, 2]}).X.loc[50].tolist()
        ['≥ 5.8', '≥ 3', '≥ 4.35', '1 to 2']
        """
        if cuts is not None and not isinstance(cuts, Mapping):
            raise TypeError("cuts must map an attribute's name to its cut points.")
        columns = {name: column.array for name, column in self.frame.items()}
        chosen = self.cut_points(bins, method) | dict(cuts or {})
        for name, points in progress(chosen.items(), "Naming intervals"):
            [column] = self.positions([name])
            if self.is_categorical[column]:
                raise ValueError(f"{name!r} is categorical, so it cannot be cut.")
            columns[name] = intervals(self.values[:, column], as_list(points))
        return DecisionTable(pd.DataFrame(columns, self.objects), self.decision, "all")

    def describe(self) -> pd.DataFrame:
        """Return what was inferred for each attribute.

        Examples
        --------
        >>> from rsutils import load_example
        >>> load_example("semi_supervised_table2").describe()
                   kind  distinct  missing
        a1  categorical         3        2
        a2  categorical         2        1
        a3      numeric         7        2
        """
        kind = np.where(self.is_categorical, "categorical", "numeric")
        return pd.DataFrame(
            {"kind": kind, "distinct": self._X.nunique(), "missing": self._X.isna().sum()}
        )

    def _summary(self) -> str:
        categorical = self.is_categorical.sum()
        return (
            f"{len(self):,} objects, {len(self._position) - categorical:,} numeric and "
            f"{categorical:,} categorical attributes, {len(self.classes):,} classes of "
            f"{self.decision!r}, {np.isnan(self.values).sum():,} missing values, "
            f"{len(self.unlabelled):,} missing labels"
        )

    def __repr__(self) -> str:
        return f"DecisionTable({self._summary()})"

    def _repr_html_(self) -> str:
        frame = self.frame
        kinds = [*np.where(self.is_categorical, "categorical", "numeric"), "decision"]
        frame.columns = pd.MultiIndex.from_arrays([frame.columns, kinds])
        return preview(self._summary(), frame)


def check_table(table: DecisionTable) -> DecisionTable:
    """Return the table, or say how to make one if it is something else.

    Examples
    --------
    >>> check_table(pd.DataFrame())
    Traceback (most recent call last):
    TypeError: Expected a DecisionTable, not a DataFrame. Use DecisionTable(frame, decision=...).
    """
    if not isinstance(table, DecisionTable):
        raise TypeError(
            f"Expected a DecisionTable, not a {type(table).__name__}. "
            "Use DecisionTable(frame, decision=...)."
        )
    return table


def check_named(table: DecisionTable) -> DecisionTable:
    """Return the table, unless its index labels do not say which object is meant.

    Examples
    --------
    >>> from rsutils import load_example
    >>> check_named(load_example("flu").take([0, 0]))
    Traceback (most recent call last):
    ValueError: Objects share an index label, 'Ann'. Use frame.reset_index(drop=True).
    """
    check_index(check_table(table).objects)
    return table


def check_two_classes(table: DecisionTable) -> DecisionTable:
    """Return the table, unless all its known labels are the same.

    Examples
    --------
    >>> from rsutils import load_example
    >>> check_two_classes(load_example("flu").take([0, 1]))
    Traceback (most recent call last):
    ValueError: This method needs two classes, and 'flu' has one class, 'yes'. ...
    """
    if len(check_table(table).classes) < 2:
        raise ValueError(
            f"This method needs two classes, and {table.decision!r} has one class, "
            f"{listing(table.classes)}. Add rows of another, or name another decision."
        )
    return table


def as_list(names: Any) -> list[Any]:
    """Take None, one name or several as a list.

    Examples
    --------
    >>> as_list(None), as_list("age"), as_list(("age", "sex"))
    ([], ['age'], ['age', 'sex'])
    """
    if names is None:
        return []
    return list(names) if pd.api.types.is_list_like(names) else [names]
