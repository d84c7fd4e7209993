"""A progress bar that appears only once a loop has proved slow."""

import os
import time
from collections.abc import Iterable, Iterator
from multiprocessing import parent_process
from typing import TypeVar

Item = TypeVar("Item")

PATIENCE = 2.0  # seconds


def progress(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items, with a bar after `PATIENCE` seconds unless ``RSUTILS_QUIET`` is set.

    Examples
    --------
    >>> list(progress("ab", "letters"))
    ['a', 'b']
    """
    rest, started = iter(items), time.monotonic()
    for done, item in enumerate(rest, 1):
        yield item
        if time.monotonic() - started > PATIENCE:
            # tqdm's own `delay` would build a notebook widget for every quick call.
            from tqdm.auto import tqdm

            quiet = bool(os.environ.get("RSUTILS_QUIET") or parent_process())
            yield from tqdm(rest, description, total, leave=False, initial=done, disable=quiet)
