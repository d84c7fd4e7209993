"""Judging an experimental claim by the intervals of its effects, and drawing them."""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from textwrap import fill
from typing import TYPE_CHECKING

from rsutils._checks import check_choice

if TYPE_CHECKING:
    from rsutils.study.effects import Effect
    from rsutils.study.results import Results


@dataclass(frozen=True)
class Trial:
    """A claim's effect under each reading. The claim says that it lies between low and high."""

    effects: Mapping[str, Effect]
    low: float
    high: float
    unit: str

    @property
    def rule(self) -> str:
        """The deciding rule, in words."""
        if self.high == math.inf:
            return f"{self.unit} must be above {self.low:g}"
        if self.low == -math.inf:
            return f"{self.unit} must be below {self.high:g}"
        return f"{self.unit} must be within {self.high:g} of 0"

    def outcome(self, effect: Effect) -> str:
        """Say whether an interval lies wholly inside the claimed range, or wholly outside it."""
        inside = (self.low == -math.inf or effect.low > self.low) and (
            self.high == math.inf or effect.high < self.high
        )
        outside = effect.high <= self.low or effect.low >= self.high
        return "holds" if inside else "fails" if outside else "is within noise"


def judge(outcomes: Mapping[str, str]) -> tuple[str, str]:
    """Turn each reading's outcome into a verdict and, if it is inconclusive, what it turns on."""
    readings: dict[str, list[str]] = {}
    for reading, outcome in outcomes.items():
        readings.setdefault(outcome, []).append(f'"{reading}"')
    if len(readings) > 1:
        parts = (f"{how} under {' and '.join(names)}" for how, names in readings.items())
        return "inconclusive", f"It turns on the reading. It {'; it '.join(parts)}."
    if "is within noise" in readings:
        every = " under every reading" * (len(outcomes) > 1)
        return "inconclusive", f"The effect is within noise{every}."
    return "supported" if "holds" in readings else "not supported", ""


def made_up(results: Results, leads: Mapping[Hashable, float], score: str = "accuracy") -> Results:
    """Make up results that are as noisy as ours, but in which some methods have a known lead.

    Parameters
    ----------
    results : Results
        From `study.benchmark`. They are not changed.
    leads : dict of method to float
        Every method's scores are shifted to the same mean, and then these amounts are added.
    score : str, default "accuracy"

    Returns
    -------
    Results
        For the `if_true` of `Ledger.experiment`.

    Examples
    --------
    >>> from rsutils import study
    >>> results = study.benchmark({"sepal": ["SW"], "petal": ["PW"]}, ["iris"])
    >>> made_up(results, {"sepal": 0.2}).difference("sepal", "petal").estimate
    0.2
    """
    folds = results.folds
    for method in leads:
        check_choice("method", method, folds["method"].unique().tolist())
    means = folds.groupby(["method", "classifier"])[score].transform("mean")
    lead = folds["method"].map(lambda method: leads.get(method, 0))
    shifted = folds[score] - means + folds[score].mean() + lead
    return replace(results, folds=folds.assign(**{score: shifted}))


def draw_trials(trials: Mapping[str, Trial]) -> None:
    """Draw a panel for each claim: an interval for each reading, and the claimed range shaded."""
    import matplotlib.pyplot as plt

    from rsutils.plots.style import BLUE, GREEN, GREY, INK, RED, literal

    looks = {"holds": (BLUE, "o"), "fails": (RED, "X"), "is within noise": (GREY, "s")}
    columns = min(2, len(trials))
    rows = math.ceil(len(trials) / columns)
    height = 1.05 + 0.2 * max(len(trial.effects) for trial in trials.values())
    figure = plt.figure(figsize=(4.8 * columns, height * rows + 0.3), layout="constrained")
    for place, (title, trial) in enumerate(trials.items(), 1):
        ax = figure.add_subplot(rows, columns, place)
        ends = [x for e in trial.effects.values() for x in (e.low, e.estimate, e.high)]
        ends = [x for x in (*ends, trial.low, trial.high) if math.isfinite(x)]
        margin = 0.15 * (max(ends) - min(ends)) or 1
        left, right = min(ends) - margin, max(ends) + margin
        ax.axvspan(max(trial.low, left), min(trial.high, right), color=GREEN, alpha=0.15, lw=0)
        for row, effect in enumerate(trial.effects.values()):
            colour, marker = looks[trial.outcome(effect)]
            ax.plot([max(effect.low, left), min(effect.high, right)], [row, row], color=colour)
            ax.plot(effect.estimate, row, marker=marker, color=colour)
        ax.set_yticks(range(len(trial.effects)), map(literal, trial.effects))
        ax.set(xlim=(left, right), ylim=(len(trial.effects) - 0.4, -0.6))
        ax.locator_params("x", nbins=5)
        ax.set_xlabel(literal(trial.unit))
        ax.set_title(literal(fill(title, 52)), loc="left", fontsize="medium")
    key = [plt.Line2D([], [], color=c, marker=m, label=how) for how, (c, m) in looks.items()]
    key.append(plt.Line2D([], [], color=GREEN, alpha=0.2, lw=9, label="what the claim needs"))
    figure.legend(handles=key, loc="outside upper center", ncols=4, frameon=False, labelcolor=INK)
