"""Progress bars that appear only once a job has proved slow."""

import os
import time
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from itertools import chain
from multiprocessing import parent_process
from threading import Event, Thread
from typing import Any, TypeVar

Item = TypeVar("Item")

PATIENCE = 2.0  # seconds


def progress(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items, with a bar after `PATIENCE` seconds unless ``RSUTILS_QUIET`` is set.

    The bar has an end if `total` is given or the items have a length, and otherwise only counts.

    Examples
    --------
    >>> list(progress("ab", "letters"))
    ['a', 'b']
    """
    rest, started = iter(items), time.monotonic()
    for done, item in enumerate(rest):
        if time.monotonic() - started <= PATIENCE:
            yield item
            continue
        total = len(items) if isinstance(items, Sized) else total
        with _bar(description, total=total, initial=done) as bar:
            try:
                for later in chain([item], rest):
                    yield later
                    bar.update()
            finally:
                bar.total = None  # or a notebook would show a loop that was left early as a failure


@contextmanager
def waiting(description: str) -> Iterator[None]:
    """Show a running clock, as `progress` shows a bar, during a call with no steps to count.

    Examples
    --------
    >>> with waiting("Adding"):
    ...     1 + 1
    2
    """
    finished = Event()

    def tick() -> None:
        if not finished.wait(PATIENCE):
            with _bar(description, bar_format="{desc} [{elapsed}]") as clock:
                while not finished.wait(1):
                    clock.refresh()

    (thread := Thread(target=tick)).start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


def _bar(description: str, **options: Any) -> Any:
    # Imported and built late: tqdm's own `delay` would make a notebook widget for every quick call.
    from tqdm.auto import tqdm

    quiet = bool(os.environ.get("RSUTILS_QUIET") or parent_process())
    return tqdm(desc=description, leave=False, disable=quiet, **options)
