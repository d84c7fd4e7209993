"""The decision table: objects in rows, attributes in columns, and one column to predict."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from html import escape
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from rsutils._checks import check_choice, check_share, listing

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
        _check_layout(frame, decision)
        self.decision = decision
        self._X = frame.drop(columns=[decision]).infer_objects().copy()
        self._y = frame[decision].copy()
        self._position = {name: i for i, name in enumerate(self._X.columns.tolist())}
        self.is_categorical = self._infer_kinds(categorical)
        self.values = self._encode()
        self.labels, self.classes = pd.factorize(self._y, sort=True)
        if self.classes.empty:
            raise ValueError(
                f"No row has a label: the decision column {decision!r} is wholly missing. "
                "Label at least one row, or name another column as the decision."
            )
        for array in (self.values, self.labels, self.is_categorical):
            array.flags.writeable = False

    def _infer_kinds(self, categorical: Attributes | None) -> NDArray[np.bool_]:
        kinds = np.array([dtype.kind for dtype in self._X.dtypes])
        is_categorical = np.isin(kinds, list("ObSU"))
        if isinstance(categorical, str) and categorical == "all":
            is_categorical[:] = True
        elif categorical is not None:
            named = [name for name in _as_list(categorical) if name != self.decision]
            is_categorical[self.positions(named)] = True
        neither = ~is_categorical & ~np.isin(kinds, list("iuf"))
        if neither.any():
            raise ValueError(
                f"Column {listing(self._X.columns[neither])} holds neither real numbers nor "
                f"categories but {self._X.dtypes[neither].iloc[0]}. Convert it to numbers, drop "
                "it, or list it in categorical=."
            )
        return is_categorical

    def _encode(self) -> NDArray[np.float64]:
        values = np.empty(self._X.shape, order="F")
        numeric = ~self.is_categorical
        values[:, numeric] = self._X.loc[:, numeric].to_numpy(float, na_value=np.nan)
        for column in np.flatnonzero(self.is_categorical):
            try:
                codes, _ = pd.factorize(self._X.iloc[:, column], sort=True)
            except TypeError as error:
                raise ValueError(
                    f"Column {self._X.columns[column]!r} holds values that cannot serve as "
                    f"categories ({error}). Convert it to text or drop it."
                ) from error
            values[:, column] = np.where(codes < 0, np.nan, codes)
        if (infinite := np.isinf(values)).any():
            row, column = np.argwhere(infinite)[0]
            raise ValueError(
                f"Column {listing([self._X.columns[column]])} has an infinite value in row "
                f"{listing([self._X.index[row]])}. Replace it by a number, or by NaN if unknown."
            )
        return values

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
        names = _as_list(attributes)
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
        return DecisionTable(self.frame.iloc[rows], self.decision, self.categorical)

    def sample(self, size: int | None, seed: int = 0) -> DecisionTable:
        """Return at most `size` random rows in their original order, or all if `size` is None.

        Examples
        --------
        >>> from rsutils import load_dataset
        >>> len(load_dataset("wine").sample(50))
        50
        """
        return self.take(np.sort(np.random.default_rng(seed).permutation(len(self))[:size]))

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
        return DecisionTable(frame, self.decision, self.categorical)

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
        rows = frame.to_html(
            na_rep="·", max_rows=20 if len(self) <= 20 else 6, max_cols=12, sparsify=False, border=0
        )
        return f"<p>{escape(self._summary())}</p>{rows}"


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


def _as_list(names: Any) -> list[Hashable]:
    return list(names) if pd.api.types.is_list_like(names) else [names]


def _check_layout(frame: pd.DataFrame, decision: Hashable) -> None:
    if not isinstance(frame, pd.DataFrame):
        raise TypeError(
            f"A decision table is made from a pandas DataFrame, not a {type(frame).__name__}. "
            "Use pd.DataFrame(data, columns=...) or pd.read_csv(path) first."
        )
    if len(frame) == 0:
        raise ValueError("The table is empty: it has no rows.")
    if frame.columns.has_duplicates:
        repeated = frame.columns[frame.columns.duplicated()].unique()
        raise ValueError(f"Duplicate column name {listing(repeated)}. Rename or drop the copies.")
    check_choice("decision column", decision, frame.columns.tolist())
    if frame.shape[1] == 1:
        raise ValueError(f"The table has no attributes: {decision!r} is its only column.")
