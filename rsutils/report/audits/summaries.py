"""Checking the rows that sum a table up: averages, mean ranks and counts of wins."""

import re
from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd

from rsutils.report.audits.entries import Entry, interval, read_entry
from rsutils.report.audits.layout import Summary, Table
from rsutils.report.audits.orders import CONVENTIONS, Order
from rsutils.report.audits.readings import TIES, Reading, judge, tied, unless_misread
from rsutils.report.claims import Claim

AVERAGES = ("mean", "median", "total")
_Readings = tuple[list[Reading], list[Reading]]  # the fair readings, and the doubts
_GAPS = "It depends on how the gaps were ranked."
_TESTED = "It fits only if a win had to pass a significance test, which the table cannot show."


def check_summaries(order: Order, where: str, either_way: bool) -> list[Claim]:
    """Check every summary of the table, or say that it went unchecked."""
    table, turned = order.table, order.table.transposed()
    found = []
    for summary in table.below:
        found += _check(table, summary, where, *_readings(order, summary, either_way))
        brackets = [read_entry(e.bracket) or Entry("") for e in summary.entries]
        ranked = summary.kind == "mean" and order.printed_ranks is not None
        if ranked and any(entry.filled for entry in brackets):
            label = f"{summary.label}, in brackets"
            ranks = Summary(label, "mean rank", brackets, summary.position)
            found += _check(table, ranks, where, *_readings(order, ranks, either_way))
    for summary in table.beside:
        readings = averages(turned, summary) if summary.kind in AVERAGES else ([], [])
        found += _check(turned, summary, where, *readings)
    return found


def _check(
    table: Table, summary: Summary, where: str, readings: list[Reading], doubts: list[Reading]
) -> list[Claim]:
    counted = summary.kind.startswith("win/")
    entries = [e if bool(e.counts) == counted else Entry("") for e in summary.entries]
    if not (readings and any(entry.filled for entry in entries)):
        note = "It is kept out of the scores, and is not checked."
        return [Claim(where, summary.label, "", "", "unavailable", note)]
    if summary.kind == "wins":
        entries = [entry._replace(unit=0) for entry in entries]
    claims = [f"{summary.label}: {name}" for name in table.columns]
    found = judge(where, claims, entries, readings, doubts)
    if sum(claim.verdict == "differs" for claim in found) < 2:
        return found
    least = 2 if summary.kind in AVERAGES else 3
    return unless_misread(found, least, _other_meaning(table, summary._replace(entries=entries)))


def _other_meaning(table: Table, summary: Summary) -> str:
    """Say what else a summary may be if most of it fails, or "" if the table suggests nothing."""
    columns = [j for j, entry in enumerate(summary.entries) if entry.filled]
    entries = [summary.entries[j] for j in columns]
    if re.search(r"\(.*\w.*\)", summary.label):
        return "its label may mean other scores than these."
    if summary.kind.startswith("win"):
        totals = {sum(e.counts) for e in entries} - {0} or {np.sum([e.value for e in entries])}
        return "it may count other contests than these." * (totals != {len(table.rows)})
    if summary.kind not in AVERAGES:
        ranked = Order(table, True).printed_ranks is not None
        return "it may rank single runs, or another measure." * (not ranked)
    least, most = np.array([interval(entry) for entry in entries]).T
    low, high = (np.nan_to_num(end[:, columns]) for end in _ends(table))
    if ((most < low.min(axis=0)) | (least > high.max(axis=0))).mean() > 0.5:
        return "it may be of other scores: it lies outside the range of these."
    others = [(end.sum(axis=0) - end) / max(len(end) - 1, 1) for end in (low, high)]
    for i in np.flatnonzero(((others[0] <= most) & (others[1] >= least)).all(axis=1)):
        return f"it may leave out {table.rows[i]!r}: it is the mean of the others."
    if len(columns) >= len(low):  # with fewer numbers than rows, some weights fit almost anything
        from scipy.optimize import linprog

        ones, bounds = np.ones(len(low)), np.concatenate([most, -least])
        if linprog(ones, np.vstack([low.T, -high.T]), bounds, [ones], [1]).success:
            return "it may be a weighted mean: one set of weights fits every number."
    return ""


def _readings(order: Order, summary: Summary, either_way: bool) -> _Readings:
    if summary.kind in AVERAGES:
        return averages(order.table, summary)
    if summary.kind in ("mean rank", "rank sum"):
        return _mean_ranks(order, summary, either_way)
    if summary.kind == "wins":
        return _wins(order, summary)
    return _duels(order, summary) if summary.kind.startswith("win/") else ([], [])


def _spans(table: Table, summary: Summary) -> Iterator[tuple[str, np.ndarray]]:
    """Yield the rows that a summary may cover: all, its own part, or those without gaps."""
    rows = np.arange(len(table.rows))
    yield "", rows >= 0
    cuts, at = {0, len(rows), *(other.position for other in table.below)}, summary.position
    parts = {
        "Over the rows above it. ": (rows < at) & (rows >= max(c for c in cuts | {-1} if c < at)),
        "Over all rows above it. ": rows < at,
        "Over the rows below it. ": (rows >= at)
        & (rows < min(c for c in cuts | {at + len(rows)} if c > at)),
        "Over the rows without gaps. ": ~np.isnan(table.values).any(axis=1),
    }
    yield from ((name, part) for name, part in parts.items() if 0 < part.sum() < len(rows))


def _ends(table: Table) -> list[np.ndarray]:
    values, units = table.values, table.units
    return [values - units * np.where(values > 0, 0.5, 1), values + units]


def averages(table: Table, summary: Summary) -> _Readings:
    """List the ways to average each column."""
    ends = [table.values, *_ends(table)]
    ways = {"mean": [_mean], "median": [_median], "total": [_sum, _mean]}[summary.kind]
    readings = [
        Reading(name, *(way(end[rows]) for end in ends))
        for (name, rows), way in product(_spans(table, summary), ways)
    ]
    gaps = np.isnan(table.values).any(axis=0)
    if gaps.any():
        readings.append(Reading("Gaps count as 0.", *(np.nan_to_num(e).mean(axis=0) for e in ends)))
    doubts = [_anything("A gap may hide a score that was counted.", gaps)]
    if summary.kind == "total":
        doubts.append(_anything("It is no plain sum or mean, and may be weighted.", gaps | True))
    return readings, doubts


def _anything(reason: str, where: np.ndarray) -> Reading:
    reach = np.where(where, np.inf, np.nan)
    return Reading(reason, reach, -reach, reach)


def _mean(scores: np.ndarray) -> np.ndarray:
    return np.ma.masked_invalid(scores.astype(float)).mean(axis=0).filled(np.nan)


def _median(scores: np.ndarray) -> np.ndarray:
    return pd.DataFrame(scores).median().to_numpy()


def _sum(scores: np.ndarray) -> np.ndarray:
    return np.nansum(scores, axis=0)


def _mean_ranks(order: Order, summary: Summary, either_way: bool) -> _Readings:
    table, (best, worst) = order.table, order.rank_bounds
    gaps, k = np.isnan(table.values), len(table.columns)
    ranked = {name: order.ranks(ties) for ties, name in CONVENTIONS.items()}
    readings = []
    for span, rows in _spans(table, summary):
        scale = rows.sum() if summary.kind == "rank sum" else 1
        ends = [_mean(np.where(gaps, np.nan, end)[rows]) * scale for end in (best, worst)]
        if order.printed_ranks is not None:  # the paper has then said how it broke its ties
            ours = _mean(order.printed_ranks[rows]) * scale
            readings.append(Reading(span + "From the printed ranks.", ours))
            ends = [None, None]  # type: ignore[list-item]
        for name, ranks in ranked.items():
            readings.append(tied(span + name, [_mean(ranks[rows]) * scale, *ends]))
    if either_way and summary.kind == "mean rank":
        for r in list(readings):
            turned = (None if end is None else k + 1 - end for end in (r.value, r.high, r.low))
            readings.append(tied(f"The best has the highest rank. {r.name}", turned))
    means, _ = averages(table, summary._replace(kind="mean"))
    if np.nanmin(table.values) >= 1 and np.nanmax(table.values) <= k:
        readings.append(means[0]._replace(name="The scores are ranks themselves."))
    if all(e.value % 0.5 == 0 for e in summary.entries if e.filled):
        low, high = (order.signs[0] * end for end in (means[0].low, means[0].high))
        readings.append(
            _places("The place of the average.", np.minimum(low, high), np.maximum(low, high))
        )
        readings.append(_places("The place of the mean rank.", -_mean(worst), -_mean(best)))
    doubts = [_anything(_GAPS, np.full(k, gaps.any()))]
    skips_none = sum(entry.value + entry.unit for entry in summary.entries) < k * (k + 1) / 2
    if summary.kind == "mean rank" and order.printed_ranks is None and skips_none:
        # Without skipped ranks, unprinted digits can move a rank further than its bounds allow.
        open_ties = (worst > best).sum(axis=1) * (np.ptp(table.units, axis=1) > 0)
        fewest = _mean(order.ranks("dense") - open_ties[:, None])
        doubts.append(Reading(f"{CONVENTIONS['dense']} {TIES}", None, fewest, _mean(worst)))
    return readings, doubts


def _places(name: str, low: np.ndarray, high: np.ndarray) -> Reading:
    """Place the methods by a figure that is known to lie between two ends; higher is better."""
    ours = pd.Series(low + high).round(9).rank(method="min", ascending=False).to_numpy()
    above = low[:, None] > high
    return tied(name, [ours, 1 + above.sum(axis=0), len(low) - above.sum(axis=1)])


def _wins(order: Order, summary: Summary) -> _Readings:
    table, (best, worst) = order.table, order.rank_bounds
    present = ~np.isnan(table.values)
    first, shared = order.ranks("min") == 1, order.ranks("max")
    sure = (worst - (~present).sum(axis=1, keepdims=True) == 1) & present
    possible = (best == 1) & present
    counts = {
        "A tie for best counts for each.": first,
        "A tie for best counts for none.": shared == 1,
        "A tie for best is shared out.": first / np.where(first, shared, 1),
    }
    readings = [
        tied(span + name, (x[rows].sum(axis=0) for x in (count, sure, possible)))
        for (span, rows), (name, count) in product(_spans(table, summary), counts.items())
    ]
    if (bold := table.field("bold")).any():
        readings.append(Reading("The count of bold scores.", bold.sum(axis=0)))
    duels, _ = _duels(order, summary)
    # Without a blank under one method, nothing says that the wins are against that method.
    if not all(entry.filled for entry in summary.entries):
        readings += [
            r._replace(value=r.value[:, 0], low=r.low[:, 0], high=r.high[:, 0]) for r in duels
        ]
    unbeaten = ~order.beats.transpose(0, 2, 1) & ~np.eye(len(table.columns), dtype=bool)
    pairs = (order.merit[:, :, None] > order.merit[:, None, :], order.beats, unbeaten)
    readings.append(tied("Wins against every other method.", (x.sum(axis=(0, 2)) for x in pairs)))
    doubts = [_anything(_GAPS, np.full(len(table.columns), not present.all()))]
    if any("±" in entry.text for row in table.entries for entry in row):
        doubts.append(Reading(_TESTED, None, 0 * sure[0], possible.sum(axis=0)))
    return readings, doubts


def _duels(order: Order, summary: Summary) -> _Readings:
    """List the ways to count wins, ties and losses against one method."""
    table, merit = order.table, order.merit
    blank = [j for j, entry in enumerate(summary.entries) if not entry.filled]
    arrangement = [0, 2, 1] if summary.kind == "win/loss/tie" else [0, 1, 2]
    readings = []
    for j, (span, rows) in product(blank or range(len(table.columns)), _spans(table, summary)):
        mine, theirs = merit[rows], merit[rows, j, None]
        ours = np.array([mine > theirs, mine == theirs, mine < theirs]).sum(axis=1).T
        wins, losses = order.beats[rows, :, j].sum(axis=0), order.beats[rows, j].sum(axis=0)
        low = np.column_stack([wins, 0 * wins, losses])
        high = low + (rows.sum() - wins - losses)[:, None]
        name = table.columns[j]
        sides = {f"{name} against each.": [2, 1, 0], f"Each against {name}.": [0, 1, 2]}
        for side, turn in sides.items():
            ends = (x[:, turn][:, arrangement] for x in (ours, low, high))
            readings.append(tied(span + side, ends))
    if summary.kind == "wins":
        return readings, []
    # A test can only turn wins and losses into ties. It is tried on the side that fits best.
    printed = np.array([entry.counts or (0, 0, 0) for entry in summary.entries])
    misses = [
        (np.maximum(printed - r.high, 0).sum(), abs(printed - r.value).sum()) for r in readings
    ]
    near, ties = readings[misses.index(min(misses))], np.array(arrangement) == 1
    whole = np.isin(printed.sum(axis=1), [rows.sum() for _, rows in _spans(table, summary)])
    low = np.where(whole[:, None], near.low * ties, np.nan)
    tested = Reading(_TESTED, None, low, np.where(ties, len(table.rows), near.high))
    gaps = np.isnan(merit).any(axis=0)
    unsure = _anything(_GAPS, np.repeat(gaps | gaps[blank].any(), 3))
    return readings, [tested, unsure]
