"""The rule behind every verdict: a printed number differs only if no fair reading can give it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from rsutils.report.audits.entries import Entry, interval
from rsutils.report.claims import Claim

TIES = "It needs scores that tie in print to differ in digits that are not printed."


class Reading(NamedTuple):
    """One way to compute some printed numbers.

    `value` takes the scores as printed, and the rounding allows anything from `low` to `high`. A
    number that needs that room gets the verdict `within`, with the reason `why`.
    """

    name: str
    value: Any
    low: Any = None
    high: Any = None
    within: str = "reproduced"
    why: str = ""


def tied(name: str, ends: Iterable[Any]) -> Reading:
    """Make a reading of a value and its two ends, which lie apart because of ties in print."""
    value, low, high = ends
    return Reading(name, value, low, high, "fitted", TIES)


def judge(
    where: str,
    claims: Sequence[str],
    printed: Sequence[Entry],
    readings: Sequence[Reading],
    doubts: Sequence[Reading] = (),
) -> list[Claim]:
    """Judge a row of numbers by the one reading that explains most of them.

    A number that only one of the `doubts` explains is inconclusive.
    """
    present = np.array([entry.filled for entry in printed])
    width = max(len(entry.counts) for entry in printed) or 1
    ends = np.array([_ends(entry, width) for entry in printed])

    def shaped(numbers: Any) -> np.ndarray:
        return np.reshape(numbers, (len(printed), width))

    def fits(low: Any, high: Any) -> np.ndarray:
        slack = 1e-9 * np.abs(ends).max(axis=1)
        reach = (shaped(low) <= ends[:, 1] + slack) & (shaped(high) >= ends[:, 0] - slack)
        return reach.all(axis=1) & present

    exact = [fits(r.value, r.value) for r in readings]
    loose = [
        e if r.low is None else e | fits(r.low, r.high)
        for r, e in zip(readings, exact, strict=True)
    ]
    best = max(range(len(readings)), key=lambda i: (loose[i].sum(), exact[i].sum()))
    reading, excuses = readings[best], [(d.name, fits(d.low, d.high)) for d in doubts]
    found = []
    for i in np.flatnonzero(present).tolist():
        ours = _write(shaped(reading.value)[i], printed[i])
        if exact[best][i]:
            verdict, note = "reproduced", reading.name
        elif loose[best][i]:
            verdict, note = reading.within, f"{reading.name} {reading.why}"
        elif excuse := next((name for name, fit in excuses if fit[i]), ""):
            verdict, note = "inconclusive", excuse
        else:
            verdict, note = "differs", reading.name
            if reading.low is not None:
                low, high = (_write(shaped(x)[i], printed[i]) for x in (reading.low, reading.high))
                note += f" The rounding allows {low} to {high}." * (low != high)
        found.append(Claim(where, claims[i], printed[i].text, ours, verdict, note.strip()))
    return found


def unless_misread(claims: list[Claim], least: int, reason: str) -> list[Claim]:
    """If most of a kind fail, and at least `least`, withdraw "differs" for the reason given."""
    failed = sum(claim.verdict == "differs" for claim in claims)
    if failed < max(least, 0.6 * len(claims)):
        return claims
    lead, verdict = f"{failed} of {len(claims)} fail", "inconclusive" if reason else "differs"
    advice = "check that the table is whole, and what its caption says of this summary."
    return [
        replace(c, verdict=verdict, note=f"{lead}, so {reason or advice}")
        if c.verdict == "differs"
        else c
        for c in claims
    ]


def _ends(entry: Entry, width: int) -> list[Sequence[float]]:
    if entry.counts:
        return [entry.counts, entry.counts]
    return [[end] * width for end in interval(entry)]


def _write(numbers: np.ndarray, like: Entry) -> str:
    """Write ours with one digit more than the paper, or as counts."""
    if like.counts or not like.unit:
        return "/".join(f"{number:g}" for number in numbers)
    if "e" in like.text.lower() or 0 < abs(numbers[0]) < like.unit / 10:
        return f"{numbers[0]:.3g}"
    return f"{numbers[0]:.{max(0, 1 - round(math.log10(like.unit)))}f}"
