"""Many formulas at once: which rows meet them, and which of their literals can go.

A *pattern* is a formula as a row of numbers: for each column 1, 0 or -1, or `ANY` where the formula
says nothing. A set of rows is held as bits, so meeting a formula is an AND of its literals' bits.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from rsutils._arrays import row_blocks
from rsutils._checks import check_choice
from rsutils.rough.engine.bits import Words, count, pack

ANY = 2
MODES = ("equal", "not_lower", "all")
MAX_LITERALS = 20  # in one rule, for mode "all"
MAX_PARTS = 1 << 25  # over all rules, for mode "all"

Patterns = NDArray[np.int8]


def distinct(patterns: Patterns) -> Patterns:
    """Drop the empty patterns and the repeats, keeping the order."""
    rows = dict.fromkeys(map(np.ndarray.tobytes, patterns[(patterns != ANY).any(axis=1)]))
    return np.frombuffer(b"".join(rows), np.int8).reshape(-1, patterns.shape[1])


def forward_patterns(rows: NDArray[np.int8], sign: int) -> Patterns:
    """Return, for each row, the pattern of all its values that equal `sign`."""
    return distinct(np.where(rows == sign, sign, ANY).astype(np.int8))


class Matcher:
    """The rows of a three-way table, indexed by literal."""

    def __init__(self, values: NDArray[np.int8]) -> None:
        self._values = values
        # Indexed by column and then by the value itself: -1 is the last.
        literals = [values.T == 0, values.T == 1, np.ones(values.T.shape, bool), values.T == -1]
        self._bits = np.stack([pack(flags) for flags in literals], axis=1)

    def meeting(self, patterns: Patterns) -> Iterator[tuple[slice, NDArray[np.bool_]]]:
        """Yield, for a block of patterns at a time, which rows meet each."""
        size = len(self._values)
        for block, bits in self._covers(patterns):
            flags = np.unpackbits(bits.view(np.uint8), axis=1, count=size, bitorder="little")
            yield block, flags.view(bool)

    def counts(self, patterns: Patterns, target: NDArray[np.bool_]) -> NDArray[np.int64]:
        """Return two rows: how many target rows meet each pattern, and how many rows in all."""
        found, goal = np.zeros((2, len(patterns)), np.int64), pack(target)
        for block, bits in self._covers(patterns):
            found[:, block] = count(bits & goal), count(bits)
        return found

    def _covers(self, patterns: Patterns) -> Iterator[tuple[slice, Words]]:
        for block in row_blocks(len(patterns), len(self._values), cells=1 << 21):
            bits = self._bits[0, patterns[block, 0]]
            for literals, values in zip(self._bits[1:], patterns[block].T[1:], strict=True):
                bits &= literals[values]
            yield block, bits

    def reduce(self, patterns: Patterns, target: NDArray[np.bool_], mode: str) -> Patterns:
        """Return the distinct reductions of some patterns; `reduce_rules` explains the modes."""
        check_choice("reduction mode", mode, MODES)
        if mode == "all":
            _check_limits(patterns)
            found = [self._minimal_parts(pattern, target) for pattern in patterns]
        else:
            blocks = row_blocks(len(patterns), self._bits[:, 0].size, cells=1 << 20)
            found = [self._one_pass(patterns[b], pack(target), mode == "not_lower") for b in blocks]
        return distinct(np.vstack([patterns[:0], *found]))

    def _one_pass(self, patterns: Patterns, goal: Words, may_rise: bool) -> Patterns:
        patterns, width = patterns.copy(), patterns.shape[1]
        # later[c] holds the rows that meet every literal from column c on.
        later = np.empty((width + 1, len(patterns), len(goal)), np.uint64)
        later[width] = self._bits[0, ANY]
        for c in reversed(range(width)):
            np.bitwise_and(later[c + 1], self._bits[c, patterns[:, c]], out=later[c])
        hits, size = count(later[0] & goal), count(later[0])
        earlier, length = later[width].copy(), (patterns != ANY).sum(axis=1)
        for c in range(width):
            tried = np.flatnonzero((patterns[:, c] != ANY) & (length > 1))
            without = earlier[tried] & later[c + 1, tried]
            new_hits, new_size = count(without & goal), count(without)
            # Cross-multiplied, so that confidences are compared exactly.
            gain = new_hits * size[tried] - hits[tried] * new_size
            passed = gain >= 0 if may_rise else gain == 0
            dropped = tried[passed]
            patterns[dropped, c] = ANY
            length[dropped] -= 1
            hits[dropped], size[dropped] = new_hits[passed], new_size[passed]
            earlier &= self._bits[c, patterns[:, c]]
        return patterns

    def _minimal_parts(self, pattern: Patterns, target: NDArray[np.bool_]) -> Patterns:
        columns = np.flatnonzero(pattern != ANY)
        powers, parts = 1 << np.arange(len(columns)), 1 << len(columns)
        met = (self._values[:, columns] == pattern[columns]) @ powers
        # A part is a number whose bits are its literals. A row counts for each part of what it met.
        totals = np.stack([np.bincount(rows, minlength=parts) for rows in (met[target], met)])
        for power in powers:
            halves = totals.reshape(-1, 2, power)
            halves[:, 0] += halves[:, 1]
        hits, size = totals
        same = hits * size[-1] == hits[-1] * size
        same[0] = False
        has_smaller = np.zeros(parts, bool)
        for power in powers:
            halves = has_smaller.reshape(-1, 2, power)
            halves[:, 1] |= halves[:, 0] | same.reshape(-1, 2, power)[:, 0]
        smallest = np.flatnonzero(same & ~has_smaller)
        found = np.tile(pattern, (len(smallest), 1))
        found[:, columns] = np.where(smallest[:, None] & powers, pattern[columns], ANY)
        return found


def _check_limits(patterns: Patterns) -> None:
    lengths = (patterns != ANY).sum(axis=1).tolist()
    longest, parts = max(lengths, default=0), sum(1 << length for length in lengths)
    if longest > MAX_LITERALS or parts > MAX_PARTS:
        raise ValueError(
            f"Mode 'all' tries every part of every rule. Its limits are {MAX_LITERALS} literals in "
            f"a rule and {MAX_PARTS:,} parts for a decision value; these {len(lengths):,} rules "
            f"have up to {longest} literals. Use mode 'equal' or 'not_lower', or fewer conditions."
        )
