"""Neighbourhoods with a radius for each object, and the paper's five measures on them."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rsutils._checks import listing
from rsutils.papers.variable_granularity.radius import Radius, perspective_radius
from rsutils.rough.approximations import membership
from rsutils.rough.engine.neighbourhoods import Neighbourhoods
from rsutils.rough.measures import dependency, mutual_information
from rsutils.rough.relations import within_radius
from rsutils.tables import Attributes, DecisionTable
from rsutils.tables.numeric import labelled_numbers

MAX_LISTED = 10_000  # objects whose neighbours can be listed by name


class Granulation:
    """The labelled objects of a table, each with a radius of its own on each attribute.

    An object's neighbours are within *its* radius on every attribute of a subset, so the relation
    need not be symmetric. The radii are our reconstruction and the approximations the standard
    ones. The five measures are the paper's Equations 33 to 36 and 38, in bits.

    Parameters
    ----------
    table : DecisionTable
        Numbers without gaps, in at least two classes. Rows without a label are left out.
    perspective : str, default "individual-pessimistic"
        One of `PERSPECTIVES`. A radius is ``scale * standard deviation * (1 ± state)``, with the
        object's own state or its class's mean, and + for a pessimist. See `states`.
    scale : float, default 0.5
    radius : callable(values, labels) -> array, optional
        A rule to use instead of `perspective` and `scale`. It gets an array of shape (objects,
        attributes) and the classes numbered from 0. It returns radii, in the attributes' own
        units, that broadcast to that shape. It is called once, so radii never depend on a subset.

    Examples
    --------
    >>> frame = pd.DataFrame({"a": [0, 1, 2, 5], "b": [0, 0, 4, 4], "d": list("xxyy")})
    >>> granules = Granulation(DecisionTable(frame, "d"))
    >>> granules.neighbourhoods(["a"])
    {0: [0, 1], 1: [0, 1, 2], 2: [1, 2], 3: [3]}
    >>> granules.dependency(["a"]), granules.criterion(["b"])
    (0.5, 2.0)
    """

    def __init__(
        self,
        table: DecisionTable,
        perspective: str = "individual-pessimistic",
        *,
        scale: float = 0.5,
        radius: Radius | None = None,
    ) -> None:
        ours = perspective_radius(perspective, scale)
        self.table = table
        self._values, self._labels = labelled_numbers(table)
        self._values.flags.writeable = self._labels.flags.writeable = False
        if radius is not None and not callable(radius):
            raise TypeError(
                f"radius must be a function, such as lambda values, labels: 0.1, not {radius!r}."
            )
        self._radii = self._checked(np.asarray((radius or ours)(self._values, self._labels), float))

    def _checked(self, radii: NDArray) -> NDArray:
        try:
            radii = np.broadcast_to(radii, self._values.shape)
        except ValueError as error:
            raise ValueError(
                f"The radii have shape {radii.shape}, which does not broadcast to the "
                f"{self._values.shape} objects and attributes. For one radius an object, return "
                "a column: radii[:, None]."
            ) from error
        if (bad := ~(radii >= 0).all(axis=0)).any():
            raise ValueError(
                f"A radius on {listing(self.table.X.columns[bad])} is negative or NaN. "
                "The radius function must return numbers from 0 up."
            )
        return radii

    @property
    def radii(self) -> pd.DataFrame:
        """The radius of each labelled object on each attribute."""
        return pd.DataFrame(self._radii, self.table.labelled, self.table.X.columns)

    def granules(self, attributes: Attributes, labels: NDArray | None = None) -> Neighbourhoods:
        """Return the engine's neighbourhoods over these attributes, with none of them chosen yet.

        They count by the table's classes, or by `labels`.
        """
        columns = self.table.positions(attributes)
        relations = [within_radius(self._values[:, a], self._radii[:, a]) for a in columns]
        return Neighbourhoods(relations, self._labels if labels is None else labels)

    def _under(self, attributes: Attributes, labels: NDArray | None = None) -> Neighbourhoods:
        names = self._names(attributes)
        return self.granules(names, labels).refine(range(len(names)))

    def _names(self, attributes: Attributes) -> list[Hashable]:
        return self.table.X.columns[self.table.positions(attributes)].tolist()

    def neighbourhoods(self, attributes: Attributes) -> dict[Hashable, list[Hashable]]:
        """Return each object's neighbours, itself included, for at most 10,000 objects."""
        return self._under(attributes).listed(self.table.labelled, MAX_LISTED)

    def lower_approximation(self, attributes: Attributes, objects: Iterable[Hashable]) -> pd.Index:
        """Return the objects whose neighbours are all among the given ones."""
        inside, sizes = self._neighbours_among(attributes, objects)
        return self.table.labelled[inside == sizes]

    def upper_approximation(self, attributes: Attributes, objects: Iterable[Hashable]) -> pd.Index:
        """Return the objects with a neighbour among the given ones."""
        inside, _ = self._neighbours_among(attributes, objects)
        return self.table.labelled[inside > 0]

    def _neighbours_among(
        self, attributes: Attributes, objects: Iterable[Hashable]
    ) -> tuple[NDArray, NDArray]:
        counts = self._under(attributes, membership(self.table, objects).astype(np.intp)).counts()
        return counts.members[1:].sum(axis=0), counts.sizes

    def positive_region(self, attributes: Attributes) -> pd.Index:
        """Return the objects whose neighbours all share their class."""
        return self.table.labelled[self._under(attributes).counts().pure]

    def dependency(self, attributes: Attributes) -> float:
        """Return γ, the positive region's share of the labelled objects."""
        return float(dependency(self._under(attributes).counts()))

    def entropy(self, attributes: Attributes) -> float:
        """Return MQ(B), Equation 33. It is 0 whenever the dependency is."""
        gamma, bits = self._parts(attributes)
        return gamma * bits

    def joint_entropy(self, first: Attributes, second: Attributes) -> float:
        """Return MQ(b1, b2), Equation 34. It is not the entropy of the union."""
        (g1, h1), (g2, h2), both = self._pair(first, second)
        return (g1 + g2) * both - g2 * h1 - g1 * h2

    def conditional_entropy(self, first: Attributes, given: Attributes) -> float:
        """Return MQ(b1 | b2), Equation 35. It can be negative."""
        (g1, h1), (g2, h2), both = self._pair(first, given)
        return (g1 + g2) * (both - h2) - g2 * h1

    def mutual_information(self, first: Attributes, second: Attributes) -> float:
        """Return MQ(b1; b2), Equation 36. It can be negative."""
        (g1, h1), (g2, h2), both = self._pair(first, second)
        return (g1 + g2) * (h1 + h2 - both)

    def criterion(self, attributes: Attributes) -> float:
        """Return MQ(E; B), Equation 38: what `select` maximises. Adding to B can lower it."""
        counts = self._under(attributes).counts()
        return float((1 + dependency(counts)) * mutual_information(counts))

    def _parts(self, attributes: Attributes) -> tuple[float, float]:
        """Return the dependency and the mean of log2(n / size), which make up Equations 33-36."""
        counts = self._under(attributes).counts()
        return float(dependency(counts)), float(np.log2(counts.n / counts.sizes).mean())

    def _pair(
        self, first: Attributes, second: Attributes
    ) -> tuple[tuple[float, float], tuple[float, float], float]:
        first, second = self._names(first), self._names(second)
        return self._parts(first), self._parts(second), self._parts(first + second)[1]
