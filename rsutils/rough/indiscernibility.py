"""When the labelled objects of a table cannot be told apart: equality, radii and gaps."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal, TypeAlias, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rsutils._checks import check_amount, check_choice, check_distinct, listing
from rsutils._progress import progress
from rsutils.rough.engine.neighbourhoods import Neighbourhoods
from rsutils.rough.engine.partitions import Partition
from rsutils.rough.relations import Relation, within_radius
from rsutils.rough.search import all_but_one
from rsutils.tables import DecisionTable, check_table

MAX_DISTINCT = 10  # numbers with more values than this are measurements, and need a radius

Radius: TypeAlias = float | Mapping[Hashable, float] | pd.Series | None
Missing: TypeAlias = Literal["wildcard", "value"]
Granules: TypeAlias = Partition | Neighbourhoods
Derived = TypeVar("Derived")


class Indiscernibility:
    """The granules of a table's labelled objects, and the test of whether a subset suffices.

    Parameters
    ----------
    table : DecisionTable
    radius : float or dict of name to float, optional
        Numbers that differ by no more are indiscernible.
    missing : {"wildcard", "value"}
        Whether a gap matches every value, or only another gap.
    columns : list of int, optional
        Use only these attributes, which are then numbered from 0.
    labels : ndarray, optional
        Classes of the labelled objects to use instead of the table's.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> relation = Indiscernibility(load_dataset("iris"), radius=0.1)
    >>> relation.suffices([0, 1]), relation.suffices([0, 1, 2, 3])
    (False, True)
    """

    def __init__(
        self,
        table: DecisionTable,
        radius: Radius = None,
        missing: Missing = "wildcard",
        columns: Sequence[int] | None = None,
        labels: NDArray[np.intp] | None = None,
    ) -> None:
        check_choice("missing", missing, ["wildcard", "value"])
        names, known = check_table(table).attributes, table.labels >= 0
        used = slice(None) if columns is None else list(columns)
        rows = slice(None) if known.all() else known
        self.names = names if columns is None else [names[column] for column in columns]
        self.objects = table.objects[rows]
        self.labels = table.labels[rows] if labels is None else labels
        self.radii = _radii(table, radius, used)
        self._missing, self._values = missing, table.values.T[used][:, rows]
        self._codes = table.codes[used][:, rows]
        gaps = missing == "wildcard" and not self._codes.all()
        self.is_equality = not gaps and not self.radii.any()

    @cached_property
    def relations(self) -> list[Relation]:
        """Who is whose neighbour on each attribute."""
        columns = progress(self._values, "Sorting attributes")
        relations = list(map(within_radius, columns, self.radii.tolist()))
        return relations if self._missing == "wildcard" else list(map(_gap_as_value, relations))

    @cached_property
    def granules(self) -> Granules:
        """The granules under no attribute, ready to be refined."""
        if self.is_equality:
            return Partition.of(self._codes, self.labels)
        return Neighbourhoods(self.relations, self.labels)

    @cached_property
    def boundary(self) -> NDArray[np.intp]:
        """The objects that even all attributes together leave in doubt."""
        return self.doubtful(range(len(self.names)))

    @cached_property
    def positive(self) -> NDArray[np.bool_]:
        """For each object, whether it is in the positive region of all attributes."""
        positive = np.ones(len(self.labels), bool)
        positive[self.boundary] = False
        return positive

    @property
    def dependency(self) -> float:
        """The share of the objects in the positive region of all attributes."""
        return 1 - len(self.boundary) / len(self.labels)

    def doubtful(self, attributes: Iterable[int]) -> NDArray[np.intp]:
        """Return the objects outside the positive region of a subset."""
        return self.granules.narrow(attributes).rows

    def suffices(self, attributes: Iterable[int]) -> bool:
        """Say whether a subset keeps the positive region of all attributes."""
        return len(self.doubtful(attributes)) == len(self.boundary)

    def losses(self, attributes: Sequence[int], given: Iterable[int] = ()) -> Iterator[int]:
        """Yield how many objects leave the positive region when each attribute alone is left out.

        The subset is the `attributes` with those `given`, which always stay.
        """
        subsets = all_but_one(self.granules.narrow(given), attributes, lambda g, a: g.narrow(a))
        for granules in progress(subsets, "Leaving out attributes", len(attributes)):
            yield len(granules.rows) - len(self.boundary)

    @property
    def test_cost(self) -> int:
        """Roughly how many bytes one attribute adds to the work of `suffices`."""
        n = len(self.labels)
        return 10_000 + (16 * n if self.is_equality else n * n // 4)

    @cached_property
    def _runs(self) -> tuple[NDArray, NDArray, NDArray, NDArray[np.bool_]]:
        codes, start, stop = (
            np.array([getattr(relation, part) for relation in self.relations])
            for part in ("codes", "start", "stop")
        )
        small = np.min_scalar_type(stop.max() + 1)
        width = np.where(codes < 0, np.iinfo(small).max, stop - start)
        return codes.astype(small), start.astype(small), width.astype(small), codes >= 0

    def differences(self, left: NDArray[np.intp], right: NDArray[np.intp]) -> NDArray[np.bool_]:
        """Say which attributes tell apart each pair, in shape (attributes, left, right)."""
        if self.is_equality:
            return self._codes.take(left, 1)[:, :, None] != self._codes.take(right, 1)[:, None]
        codes, start, width, filled = self._runs
        # Unsigned subtraction wraps round, so one comparison tests both ends of the run.
        offset = codes.take(right, 1)[:, None] - start.take(left, 1)[:, :, None]
        apart = offset >= width.take(left, 1)[:, :, None]
        apart &= filled.take(right, 1)[:, None]
        return apart

    def blocks(self) -> NDArray[np.intp]:
        """Give the objects that are equal in every value, gaps included, the same number."""
        return Partition.of(self._codes, self.labels).refine(range(len(self.names))).blocks

    def distinct(self) -> NDArray[np.intp]:
        """Return the first object of each set that agree in every value and in their label."""
        keys = self.blocks() * (self.labels.max() + 1) + self.labels
        return np.sort(np.unique(keys, return_index=True)[1])

    def check_reducible(self) -> None:
        """Raise if nothing is certain, since the empty set would then pass for a reduct."""
        if len(self.boundary) < len(self.labels):
            return
        everyone = np.arange(len(self.labels))
        blank = (self._codes == 0).mean(axis=0) * (self._missing == "wildcard")
        if blank.max() >= 0.5:
            cause = (
                f"Row {listing(self.objects[blank == blank.max()])} is mostly blank, and a gap "
                "matches every value. Drop such rows, or pass missing='value'."
            )
        else:
            alike = ~self.differences(everyone[:1], everyone)[:, 0].any(axis=0)
            other = (alike & (self.labels != self.labels[0])).argmax()
            cause = f"Rows {listing(self.objects[[0, other]])} are one such pair. "
            if self.radii.any():
                cause += f"Use a smaller radius (it is up to {self.radii.max():g})."
            else:
                cause += "Use missing='value'." if blank.any() else "Add attributes that part them."
        raise ValueError(
            "The positive region of all attributes is empty: every object is indiscernible from "
            f"one of another class, so there is nothing for a reduct to keep. {cause}"
        )


_latest: WeakKeyDictionary[DecisionTable, tuple[Any, Indiscernibility, dict]] = WeakKeyDictionary()


def remembered(
    derive: Callable[[Indiscernibility], Derived],
    table: DecisionTable,
    radius: Radius,
    missing: Missing,
) -> Derived:
    """Return ``derive(Indiscernibility(...))``, built once while the settings stay the same.

    Only a table's latest settings are kept, and only for as long as the table lives.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> iris, wrap = load_dataset("iris"), lambda relation: [relation]
    >>> remembered(wrap, iris, 0.1, "value") is remembered(wrap, iris, 0.1, "value")
    True
    """
    settings = (as_dict(radius) if hasattr(radius, "items") else radius, missing)
    if check_table(table) not in _latest or _latest[table][0] != settings:
        relation = Indiscernibility(table, radius, missing)
        relation.check_reducible()
        _latest[table] = settings, relation, {}
    _, relation, derived = _latest[table]
    if derive not in derived:
        derived[derive] = derive(relation)
    return derived[derive]


def as_dict(numbers: Any) -> dict[Hashable, Any]:
    """Turn a mapping or a Series from names to numbers into a dict.

    Examples
    --------
    >>> as_dict(pd.Series({"age": 0.5}))
    {'age': 0.5}
    """
    if not isinstance(numbers, pd.Series):
        return dict(numbers)
    check_distinct("name", numbers.index)
    return dict(zip(numbers.index.tolist(), numbers.tolist(), strict=True))


def default_radius(table: DecisionTable) -> dict[Hashable, float]:
    """Suggest a quarter of a standard deviation for each column of more than 10 distinct numbers.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> round(default_radius(load_dataset("iris"))["PL"], 2)
    0.44
    """
    measured = ~check_table(table).is_categorical & (table.codes.max(axis=1) > MAX_DISTINCT)
    spreads = np.nanstd(table.values[:, measured], axis=0) if measured.any() else np.zeros(0)
    return dict(zip(table.X.columns[measured], (spreads / 4).tolist(), strict=True))


def _radii(table: DecisionTable, radius: Radius, used: slice | list[int]) -> NDArray[np.float64]:
    """Give every attribute a radius, 0 for equality, refusing to compare measurements exactly."""
    radii, names = np.where(table.is_categorical, 0, np.nan), table.attributes
    if hasattr(radius, "items"):
        given = as_dict(radius)
        for column, (name, value) in zip(table.positions(given), given.items(), strict=True):
            radii[column] = check_amount("The radius", value, of=name)
            if value and table.is_categorical[column]:
                raise ValueError(f"{name!r} is categorical, so it cannot have a radius.")
    elif radius is not None:
        radii[~table.is_categorical] = check_amount("radius", radius)
    columns = np.arange(len(names))[used]
    unset = columns[np.isnan(radii[used])]
    measured = [names[c] for c in unset if table.codes[c].max() > MAX_DISTINCT]
    if measured:
        raise ValueError(
            f"Column {listing(measured)} holds more than {MAX_DISTINCT} distinct numbers. Compared "
            "for equality, such measurements tell nearly all rows apart and give meaningless "
            "reducts. Say how close counts as equal with radius=, or use table.discretize()."
        )
    return np.nan_to_num(radii[used])


def _gap_as_value(relation: Relation) -> Relation:
    gaps, code = relation.codes < 0, relation.codes.max() + 1
    return replace(
        relation,
        codes=np.where(gaps, code, relation.codes),
        start=np.where(gaps, code, relation.start),
        stop=np.where(gaps, code + 1, relation.stop),
    )
