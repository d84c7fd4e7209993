"""What printed scores prove about which method is better, and the bold and ranks that say so."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from rsutils.report.audits.labels import REFERENCE, directions
from rsutils.report.audits.layout import Table
from rsutils.report.audits.readings import unless_misread
from rsutils.report.claims import Claim

CONVENTIONS = {
    "average": "Ties share the mean of their ranks.",
    "min": "Ties share their best rank.",
    "dense": "Ties share a rank, and no rank is skipped.",
    "max": "Ties share their worst rank.",
}


@dataclass(frozen=True, eq=False)
class Order:
    """The order of the methods (columns) on each data set (row). A gap is in no order."""

    table: Table
    higher_is_better: bool

    @cached_property
    def signs(self) -> np.ndarray:
        """1 for a row where higher is better, and -1 otherwise. A row named "error" has its own."""
        own = directions(self.table.rows)
        return np.array(
            [[1 if (self.higher_is_better if up is None else up) else -1] for up in own]
        )

    @cached_property
    def merit(self) -> np.ndarray:
        """The scores, turned so that higher is better."""
        return self.table.values * self.signs

    @cached_property
    def beats(self) -> np.ndarray:
        """Data sets x methods x methods: whether the one is better, whatever digits were lost."""
        values, units = self.table.values, self.table.units
        cut = (values - units * (values < 0), values + units * (values >= 0))
        above = np.ones((*values.shape, values.shape[1]), dtype=bool)
        for low, high in [(values - units / 2, values + units / 2), cut]:
            above &= (low + 1e-6 * units)[:, :, None] >= high[:, None, :]
        return np.where(self.signs[:, :, None] > 0, above, above.transpose(0, 2, 1))

    def ranks(self, ties: str = "average") -> np.ndarray:
        """Rank the scores as printed."""
        return pd.DataFrame(self.merit).rank(axis=1, method=ties, ascending=False).to_numpy()

    @cached_property
    def rank_bounds(self) -> tuple[np.ndarray, np.ndarray]:
        """The best and the worst rank that each score could have had."""
        return 1 + self.beats.sum(axis=1), len(self.table.columns) - self.beats.sum(axis=2)

    @cached_property
    def printed_ranks(self) -> np.ndarray | None:
        """The numbers in brackets, if they are ranks and not deviations or sizes."""
        brackets = np.array(
            [[float(e.bracket or "nan") for e in row] for row in self.table.entries]
        )
        rows = [row[~np.isnan(row)] for row in brackets]
        rankings = sum(len(set(row)) > 1 and _is_ranking(row) for row in rows)
        whole = np.isnan(brackets) <= np.isnan(self.table.values)
        varied = sum(len(set(row)) > 1 for row in rows)
        return brackets if whole.mean() > 0.9 and rankings > varied / 2 else None


def _is_ranking(ranks: np.ndarray) -> bool:
    below, upto = (
        compare(ranks[:, None], ranks).sum(axis=1) for compare in (np.greater, np.greater_equal)
    )
    dense = np.unique(ranks, return_inverse=True)[1] + 1
    return any((ranks == way).all() for way in ((below + 1 + upto) / 2, below + 1, upto, dense))


def check_bold(order: Order, where: str) -> list[Claim]:
    """Check that bold marks a score that can be the best of its row."""
    table, bold = order.table, order.table.field("bold")
    best = (order.rank_bounds[0] == 1) & ~np.isnan(table.values)
    marked = bold.any(axis=1) & ~(bold | np.isnan(table.values)).all(axis=1)
    missed = marked & ~(bold & best).any(axis=1)
    # A column that is never bold, though often best or named "Raw", may be outside the contest.
    named = np.array([bool(REFERENCE.search(name)) for name in table.columns])
    outside = ~bold.any(axis=0) & (best[missed].sum(axis=0) > 1 - named)
    found = []
    for i in np.flatnonzero(marked):
        verdict, note = "reproduced", ""
        if not (bold[i] & ~order.beats[i][~outside].any(axis=0)).any():
            verdict, note = "differs", "A score that is not bold is better."
        elif missed[i]:
            verdict, note = "inconclusive", "The best is never bold, and may be just a reference."
        elif (bold[i] & ~best[i]).any():
            verdict, note = "inconclusive", "Bold may also mark scores close to the best."
        printed, ours = (
            ", ".join(f"{table.columns[j]} {table.entries[i][j].text}" for j in np.flatnonzero(row))
            for row in (bold[i], best[i])
        )
        found.append(Claim(where, f"bold: {table.rows[i]}", printed, ours, verdict, note))
    if sum(c.verdict == "reproduced" for c in found) > 1 and not outside.any():  # bold means best
        for row in table.below:
            if row.kind == "mean" and any(entry.filled for entry in row.entries):
                alone = Table([row.label], table.columns, [row.entries], [], [])
                found += check_bold(Order(alone, order.higher_is_better), where)
    return unless_misread(found, 2, "bold may not mean the best of a row.")


def check_ranks(order: Order, where: str, either_way: bool) -> list[Claim]:
    """Check each row's ranks in brackets. With `either_way`, the best may get the highest rank."""
    if order.printed_ranks is None:
        return []
    ways = [
        list(_rank_rows(order, where, order.printed_ranks, sign))
        for sign in (1, -1)[: 1 + either_way]
    ]
    found = min(ways, key=lambda claims: sum(claim.verdict == "differs" for claim in claims))
    return unless_misread(found, 3, "the ranks may be those of another measure.")


def _rank_rows(order: Order, where: str, printed: np.ndarray, sign: int) -> Iterator[Claim]:
    table, ours = order.table, order.ranks()
    for i, row in enumerate(printed):
        if np.isnan(row).all():
            continue
        verdict, note = "reproduced", "The best has the highest rank." * (sign < 0)
        if len(wrong := np.argwhere(order.beats[i] & (sign * row[:, None] >= sign * row))):
            better, worse = (table.columns[j] for j in wrong[0])
            verdict, note = "differs", f"{better} beats {worse}, and does not rank better."
        elif not (np.isnan(row).any() or _is_ranking(row)):
            verdict, note = "differs", "No way of ranking ties gives these ranks."
        texts = (", ".join(f"{rank:g}" for rank in ranks) for ranks in (row, ours[i]))
        yield Claim(where, f"ranks: {table.rows[i]}", next(texts), next(texts), verdict, note)
