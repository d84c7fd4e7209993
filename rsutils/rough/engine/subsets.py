"""Going through the subsets that lack one attribute."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

State = TypeVar("State")


def one_pass(order: Sequence[int], suffices: Callable[[list[int]], bool]) -> Iterator[int]:
    """Go once through the attributes, and yield each that the others left suffice without."""
    kept = list(order)
    for attribute in order:
        rest = [other for other in kept if other != attribute]
        if suffices(rest):
            kept = rest
            yield attribute


def all_but_one(
    state: State, attributes: Sequence[int], add: Callable[[State, Sequence[int]], State]
) -> Iterator[State]:
    """Yield the state with all the attributes added but the first, all but the second, and so on.

    Halving lets the subsets share their work: m attributes take m log m additions, not m².
    """
    if len(attributes) < 2:
        yield from [state] * len(attributes)
        return
    first, second = attributes[: len(attributes) // 2], attributes[len(attributes) // 2 :]
    yield from all_but_one(add(state, second), first, add)
    yield from all_but_one(add(state, first), second, add)
