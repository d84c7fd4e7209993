"""What a table's columns held, so that new rows can be read in the same way."""

from __future__ import annotations

import inspect
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rsutils._checks import check_choice, check_distinct, listing
from rsutils.tables.columns import as_numbers
from rsutils.tables.intervals import Interval

KINDS = ("categorical", "interval", "numeric")


class UnseenCategoryWarning(UserWarning):
    """New rows hold a category that the training rows did not."""


@dataclass(frozen=True)
class Attribute:
    """One column of a `Schema`.

    Parameters
    ----------
    name : str
    kind : {"numeric", "categorical", "interval"}
        An "interval" attribute is a number that was cut into intervals.
    categories : tuple
        The categories or intervals that occurred.

    Examples
    --------
    >>> Attribute("smokes", "categorical", (False, True)).read(pd.Series(["TRUE"])).tolist()
    [True]
    """

    name: Hashable
    kind: str
    categories: tuple[Any, ...] = ()

    def __post_init__(self) -> None:
        check_choice("kind of attribute", self.kind, KINDS)

    def read(self, column: pd.Series) -> Any:
        """Return a column's values as an array of this attribute's kind; see `Schema.conform`."""
        if self.kind == "numeric":
            return self._numbers(column)
        if self.kind == "interval" and _are_numbers(column):
            return self._numbers(column)
        codes, distinct = pd.factorize(column)
        values = [as_category(value) for value in distinct]
        known = dict(zip(self.categories, self.categories, strict=True))
        if not all(value in known for value in values):
            values = self._translated(values, np.bincount(codes[codes >= 0]))
        places = {value: i for i, value in enumerate(dict.fromkeys([*known, *values]))}
        codes = np.array([*(places[value] for value in values), -1])[codes]
        return pd.Categorical.from_codes(
            codes, pd.Index(list(places), dtype=object, tupleize_cols=False)
        )

    def _numbers(self, column: pd.Series) -> np.ndarray:
        if column.dtype == np.float64 and not np.isinf(numbers := column.to_numpy()).any():
            return numbers
        if column.dtype.kind not in "iufb":
            cells = column.astype(object)
            column = pd.to_numeric(cells, errors="coerce")
            unread = cells[column.isna() & cells.notna()].unique()
            if wrong := [cell for cell in unread if _spelling(cell)]:  # blank text is a gap
                raise ValueError(
                    f"Column {self.name!r} must hold numbers, as it did in training, not "
                    f"{listing(wrong, 3)}. Correct those cells or leave them blank."
                )
        # Single precision is kept, so that a rule's numbers are rounded as these were.
        single = column.dtype.kind == "f" and getattr(column.dtype, "itemsize", 8) < 8
        return as_numbers(column.astype("Float64").rename(self.name)).astype("f" if single else "d")

    def _translated(self, values: list[Any], counts: np.ndarray) -> list[Any]:
        """Replace each value by the category that it stands for, and report those with none."""
        known, spelt, numbered = set(self.categories), defaultdict(list), defaultdict(list)
        for category in self.categories:
            spelt[_spelling(category)].append(category)
            numbered[_number(category)].append(category)
        found, unseen, labelled = [], [], not known.isdisjoint(values)
        for value, count in zip(values, counts, strict=True):
            fits = [value] if value in known else spelt.get(_spelling(value), [])
            if value not in known and (number := _number(value)) is not None:
                # Two texts stay apart, as the codes "01" and "1" must.
                equal = numbered.get(number, [])
                fits = [c for c in equal if not (_is_text(c) and _is_text(value))] or fits
            if not fits and self.kind == "interval":
                fits = self._around(value, labelled)
            if len(fits) > 1:
                raise ValueError(
                    f"Column {self.name!r} holds {value!r}, which could be {listing(fits)}. "
                    "Write it exactly as in training; rs.read_rows keeps codes as they are typed."
                )
            found.append(fits[0] if fits else value)
            if not fits:
                unseen.append(f"{value!r} ({count:,} {'row' if count == 1 else 'rows'})")
        alike = {_number(v) is None for v in values} & {_number(c) is None for c in known}
        if known and len(unseen) == len(values) and not alike:  # numbers against words
            raise ValueError(
                f"Column {self.name!r} holds {listing(values, 3)}, where the training rows had "
                f"{listing(self.categories, 3)}. Write the new rows in the same way."
            )
        if unseen:
            more = f" and {len(unseen) - 8:,} more" * (len(unseen) > 8)
            warnings.warn(
                f"Column {self.name!r} has categories never seen before: {', '.join(unseen[:8])}"
                f"{more}. The known ones are {listing(self.categories)}.",
                UnseenCategoryWarning,
                stacklevel=_first_outside_frame(),
            )
        return found

    def _around(self, value: Any, labelled: bool) -> list[Any]:
        """Return the known interval that holds a new one, or none if it touches none of them."""
        if new := value if isinstance(value, Interval) else Interval.parse(value):
            if around := [old for old in self.categories if old.covers(new)]:
                return around[:1]
            if not any(old.low < new.high and new.low < old.high for old in self.categories):
                return []
        elif labelled and _number(value) is None:  # "3 or more", beside the known "1 to 2"
            return []
        raise ValueError(
            f"Column {self.name!r} holds {value!r}, but in training it was cut into "
            f"{listing(self.categories)}. Pass the numbers uncut, or cut them in the same places "
            "with discretize(cuts=training.cut_points(...))."
        )


@dataclass(frozen=True)
class Schema:
    """The name, kind and categories of each attribute of a table.

    Parameters
    ----------
    attributes : tuple of Attribute
    decision : str, optional
        The name of the decision, which new rows need not have.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> schema = Schema.of(load_dataset("heart").keep(["age", "thal"]))
    >>> schema.conform(pd.DataFrame({"thal": ["Normal "], "age": ["63"]}))
        age    thal
    0  63.0  normal
    """

    attributes: tuple[Attribute, ...]
    decision: Hashable = None

    @classmethod
    def of(cls, source: Any) -> Schema:
        """Return the schema behind a table, a fitted model or a table of rules.

        Parameters
        ----------
        source : DecisionTable, fitted estimator with a ``schema_``, or DataFrame of rules

        Returns
        -------
        Schema
            For rules, only the attributes that they test.
        """
        if isinstance(source, Schema):
            return source
        if isinstance(source, pd.DataFrame):
            if "rule" in source and all(hasattr(rule, "schema") for rule in source["rule"]):
                used = {c.attribute for rule in source["rule"] for c in rule.conditions}
                distinct = {id(rule.schema): rule.schema for rule in source["rule"]}
                return _merged(list(distinct.values())).keep(used)
        elif hasattr(source, "schema_"):
            return source.schema_
        elif hasattr(source, "is_categorical"):
            attributes = [Attribute(name, "numeric") for name in source.attributes]
            X = source.X
            for i in np.flatnonzero(source.is_categorical):
                ranks, first = np.unique(source.values[:, i], return_index=True)
                cells = X[name := attributes[i].name].array.take(first[~np.isnan(ranks)])
                categories = tuple(map(as_category, cells))
                cut = categories and all(isinstance(c, Interval) for c in categories)
                attributes[i] = Attribute(name, "interval" if cut else "categorical", categories)
            return cls(tuple(attributes), source.decision)
        raise TypeError(
            "Expected a DecisionTable, a table of rules or a model of ours that has been fitted, "
            f"not this {type(source).__name__}."
        )

    @property
    def names(self) -> list[Hashable]:
        """The names of the attributes, in order."""
        return [attribute.name for attribute in self.attributes]

    def keep(self, names: Iterable[Hashable]) -> Schema:
        """Return the schema of only the named attributes."""
        wanted = set(names)
        return Schema(tuple(a for a in self.attributes if a.name in wanted), self.decision)

    def locate(self, columns: pd.Index) -> list[Hashable]:
        """Return the column that holds each attribute, or raise a ValueError that names it."""
        check_distinct("column name", columns)
        names, spare = self.names, defaultdict(list)
        present = set(columns.tolist())
        for column in present - set(names):
            spare[_spelling(column)].append(column)
        found = [[name] if name in present else spare.pop(_spelling(name), []) for name in names]
        if absent := [name for name, fits in zip(names, found, strict=True) if len(fits) != 1]:
            raise ValueError(
                f"The rows need column {listing(absent)}, which they lack. "
                f"Their columns are {listing(columns, 30)}."
            )
        return [fits[0] for fits in found]

    def conform(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Read new rows as the table was read.

        Columns are found by name, in any order. Letter case and outer spaces do not count, in a
        name or a category, and neither does type: "True" is True, and "3" is 3. An attribute that
        was cut into intervals may come as raw numbers, or as intervals that lie within its own.

        Parameters
        ----------
        frame : DataFrame
            It is not changed.

        Returns
        -------
        DataFrame
            The schema's columns only: numbers as floats, the others as ``category`` columns.

        Raises
        ------
        ValueError
            Naming a column that is missing, is of another kind, or can be read in two ways.

        Warns
        -----
        UnseenCategoryWarning
            Naming each category never seen before, with its count. The value is kept.
        """
        pairs = zip(self.attributes, self.locate(frame.columns), strict=True)
        return pd.DataFrame({a.name: a.read(frame[column]) for a, column in pairs}, frame.index)


def _merged(schemas: list[Schema]) -> Schema:
    """Join the schemas of rules that came from several tables."""
    if len(schemas) == 1:
        return schemas[0]
    versions = defaultdict(list)
    for attribute in (a for schema in schemas for a in schema.attributes):
        versions[attribute.name].append(attribute)
    attributes = []
    for name, found in versions.items():
        telling = [a.kind for a in found if a.categories or a.kind == "numeric"]
        categories = tuple(dict.fromkeys(c for a in found for c in a.categories))
        kind = min(telling, key=KINDS.index, default="categorical")
        attributes.append(Attribute(name, kind, categories))
    return Schema(tuple(attributes), schemas[0].decision if schemas else None)


def as_category(value: Any) -> Any:
    """Give a cell its plain Python type, and an interval of ``pd.cut`` our own."""
    if isinstance(value, pd.Interval) and _number(value.left) is not None:
        return Interval(value.left, value.right, value.closed)
    if isinstance(value, np.floating):
        return float(str(value))  # single precision's 0.1, not 0.10000000149
    return value.item() if isinstance(value, np.generic) else value


def _are_numbers(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf" or all(
        _number(v) is not None for v in column.dropna().unique()
    )


def _first_outside_frame() -> int:
    """Return the stack level at which a warning points to the user's own line."""
    frame, level = inspect.currentframe(), 0
    while frame and frame.f_globals.get("__name__", "").startswith("rsutils."):
        frame, level = frame.f_back, level + 1
    return level


def _is_text(value: Any) -> bool:
    return isinstance(value, str)


def _spelling(value: Any) -> str:
    """Return a value's text without case, outer spaces or a date's midnight."""
    return unicodedata.normalize("NFC", str(value)).strip().casefold().removesuffix(" 00:00:00")


def _number(value: Any) -> float | None:
    """Return the number that a value stands for, a fraction in single precision, or None."""
    try:
        number = float(value)
    except (TypeError, ValueError):
        return None
    return float(np.float32(number)) if number % 1 > 0 else number
