"""The one greedy search: forward, then optional pruning, on any score."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from rsutils._progress import progress
from rsutils.rough.selection import Selection

TIE = 1e-12  # relative to the best score, or absolute below 1

State = TypeVar("State")
Scores = Mapping[str, NDArray]
Step = Mapping[str, Any]


def greedy_search(
    names: Sequence[Hashable],
    start: State,
    add: Callable[[State, int], State],
    score: Callable[[State, list[int]], Scores],
    *,
    among: Iterable[int] | None = None,
    rank: Callable[[Scores], Iterable[NDArray]] | None = None,
    done: Callable[[State, Step], str | None] | None = None,
    min_gain: float | None = None,
    baseline: float = -np.inf,
    prune: Callable[[list[int]], Iterable[int]] | None = None,
) -> Selection:
    """Add the best attribute until a stopping rule fires, then drop what `prune` names.

    Scores within `TIE` are tied, and a tie that `rank` does not break goes to the attribute that
    comes first, so the result is the same on every machine.

    Parameters
    ----------
    names : sequence
        The attributes. The callables refer to them by position.
    start : object
        What stands for the empty subset, such as its granules.
    add : callable(state, attribute) -> state
    score : callable(state, candidates) -> dict of name to array
        Scores of the subset with each candidate added. The winner's go into the trace.
    among : positions, optional
        The only attributes that may be chosen.
    rank : callable(scores) -> arrays, optional
        What to maximise, then what breaks its ties. By default the first score.
    done : callable(state, scores of the last step) -> str or None, optional
        A reason to stop, asked after each addition.
    min_gain : float, optional
        Stop before a step that raises what is maximised by no more than this.
    baseline : float, optional
        What the first step must gain on. By default it is taken whatever it gains.
    prune : callable(chosen) -> attributes to drop, optional
        See `one_pass`.

    Returns
    -------
    Selection

    Examples
    --------
    >>> covers = [{1}, {1, 2, 3}, {3, 4}]
    >>> greedy_search(
    ...     ["a", "b", "c"],
    ...     start=set(),
    ...     add=lambda covered, a: covered | covers[a],
    ...     score=lambda covered, rest: {"n": np.array([len(covered | covers[a]) for a in rest])},
    ...     min_gain=0,
    ... )
    Selected 2: b, c.
    Stopped because no attribute gains more than 0.
    """
    state, peak, reason = start, baseline, "every attribute was used"
    rest, chosen, steps = list(range(len(names)) if among is None else among), [], []
    # An iterator has no length, and the search seldom runs to its end.
    for _ in progress(iter(range(len(rest))), "Adding attributes"):
        scores = score(state, rest)
        keys = list(rank(scores)) if rank else list(scores.values())[:1]
        best = first_best(keys)
        if min_gain is not None and keys[0][best] - peak <= min_gain + TIE:
            reason = f"no attribute gains more than {min_gain:g}"
            break
        peak, attribute = keys[0][best], rest.pop(best)
        state = add(state, attribute)
        chosen.append(attribute)
        step = {name: values[best].item() for name, values in scores.items()}
        steps.append({"action": "add", "attribute": names[attribute], **step})
        if done and (verdict := done(state, step)):
            reason = verdict
            break
    for attribute in prune(list(chosen)) if prune else ():
        chosen.remove(attribute)
        steps.append({"action": "drop", "attribute": names[attribute]})
    return Selection([names[attribute] for attribute in chosen], reason, steps)


def first_best(keys: Sequence[NDArray]) -> int:
    """Return the position of the largest first key, ties going to later keys, then to the first.

    Examples
    --------
    >>> first_best([np.array([0.3, 0.1 + 0.2, 0.1])])
    0
    """
    tied = np.arange(len(keys[0]))
    for key in keys:
        values = key[tied]
        top = values.max()
        tied = tied[values >= top - TIE * max(1, abs(top))]
    return int(tied[0])


def one_pass(order: Sequence[int], suffices: Callable[[list[int]], bool]) -> Iterator[int]:
    """Go once through the attributes, and yield each that the others left suffice without.

    Examples
    --------
    >>> list(one_pass([4, 5, 6], lambda rest: sum(rest) >= 10))
    [4]
    """
    kept = list(order)
    for attribute in progress(order, "Pruning"):
        rest = [other for other in kept if other != attribute]
        if suffices(rest):
            kept = rest
            yield attribute


def all_but_one(
    state: State, attributes: Sequence[int], add: Callable[[State, Sequence[int]], State]
) -> Iterator[State]:
    """Yield the state with all the attributes added but the first, all but the second, and so on.

    Halving lets the subsets share their work: m attributes take m log m additions, not m².

    Examples
    --------
    >>> list(all_but_one(0, [1, 2, 4], lambda total, more: total + sum(more)))
    [6, 5, 3]
    """
    if len(attributes) < 2:
        yield from [state] * len(attributes)
        return
    first, second = attributes[: len(attributes) // 2], attributes[len(attributes) // 2 :]
    yield from all_but_one(add(state, second), first, add)
    yield from all_but_one(add(state, first), second, add)
