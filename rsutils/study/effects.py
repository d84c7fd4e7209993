"""The size of a difference, with its 95% confidence interval."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from rsutils._checks import check_count


@dataclass(frozen=True)
class Effect:
    """An estimate with its 95% confidence interval.

    An effect can be negated, shifted and scaled, and a format such as ``.1f`` applies to all three
    numbers.

    Parameters
    ----------
    estimate : float
    low, high : float
        The ends of the interval. They may be infinite.

    Examples
    --------
    >>> gain = Effect(0.0123, -0.004, 0.0286)
    >>> gain
    +0.012 (95% CI -0.004 to +0.029)
    >>> f"{100 * gain:.1f}"
    '1.2 (95% CI -0.4 to 2.9)'
    """

    estimate: float
    low: float
    high: float

    def __post_init__(self) -> None:
        for name in ("estimate", "low", "high"):
            object.__setattr__(self, name, float(getattr(self, name)) + 0.0)  # no negative zero
        if not self.low <= self.estimate <= self.high:
            raise ValueError(
                "An effect needs low <= estimate <= high, not "
                f"low={self.low}, estimate={self.estimate}, high={self.high}."
            )

    @classmethod
    def from_differences(cls, differences: ArrayLike, folds: int | None = None) -> Effect:
        """Estimate the mean of paired differences.

        Parameters
        ----------
        differences : array of shape (n,) or (data sets, folds x repeats)
            A flat list holds independent differences, one for each data set or seed, and gets
            Student's t interval. A table holds a row of cross-validated differences for each data
            set. Folds share training rows, so their variance gets Nadeau and Bengio's correction.
            The interval is then the wider of two: the one from the spread between the data sets,
            and the one from the spread between the folds.
        folds : int, optional
            The number of folds in one repeat, by default the length of a row.

        Returns
        -------
        Effect
            A single difference says nothing about the noise, so its interval is infinite.

        Examples
        --------
        >>> Effect.from_differences([0.02, 0.05, 0.01, 0.04])
        +0.030 (95% CI +0.001 to +0.059)
        >>> Effect.from_differences([[0.02, 0.05, 0.01, 0.04]])  # four folds of one data set
        +0.030 (95% CI -0.014 to +0.074)
        """
        values = np.asarray(differences, dtype=float)
        if values.ndim not in (1, 2) or not values.size or not np.isfinite(values).all():
            raise ValueError("differences must be a list or a table of numbers, without gaps.")
        values = values.reshape(len(values), -1)
        (sets, scores), margins = values.shape, []
        if sets > 1:
            margins.append(_margin(values.mean(axis=1).var(ddof=1) / sets, sets - 1))
        if scores > 1:
            folds = scores if folds is None else folds
            check_count("folds", folds, least=2)
            variances = values.var(axis=1, ddof=1) * (1 / scores + 1 / (folds - 1))
            total, squares = variances.sum(), (variances**2).sum()
            freedom = (scores - 1) * (total**2 / squares if squares else 1)  # Welch-Satterthwaite
            margins.append(_margin(total / sets**2, freedom))
        # Rounding keeps differences that cancel, such as 0.3 - 0.1 - 0.2, from taking a side.
        mean, margin = round(values.mean(), 12), round(max(margins, default=math.inf), 12)
        return cls(mean, mean - margin, mean + margin)

    def __mul__(self, factor: float) -> Effect:
        return Effect(self.estimate * factor, *sorted((self.low * factor, self.high * factor)))

    __rmul__ = __mul__

    def __neg__(self) -> Effect:
        return self * -1

    def __add__(self, shift: float) -> Effect:
        return Effect(self.estimate + shift, self.low + shift, self.high + shift)

    def __sub__(self, shift: float) -> Effect:
        return self + -shift

    def __format__(self, spec: str) -> str:
        spec = spec or f"+.{self._decimals()}f"
        return f"{self.estimate:{spec}} (95% CI {self.low:{spec}} to {self.high:{spec}})"

    def __repr__(self) -> str:
        return format(self)

    def _decimals(self) -> int:
        """Show two digits of the margin, and enough to tell on which side of 0 each end lies."""
        margin = (self.high - self.low) / 2
        scale = margin if 0 < margin < math.inf else abs(self.estimate) / 10
        decimals = max(0, 1 - math.floor(math.log10(scale))) if 0 < scale < math.inf else 0
        while any(end and not round(end, decimals) for end in (self.low, self.high)):
            decimals += 1
        return decimals


def _margin(variance: float, freedom: float) -> float:
    """Return half the width of a 95% t interval."""
    return float(stdtrit(freedom, 0.975) * np.sqrt(variance))
