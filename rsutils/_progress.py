"""Progress bars that appear only once a job has proved slow."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import chain
from multiprocessing import parent_process
from threading import Event, Thread
from typing import Any, TypeVar

Item = TypeVar("Item")

PATIENCE = 2.0  # seconds


def progress(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items, with a bar after `PATIENCE` seconds unless ``RSUTILS_QUIET`` is set.

    The bar has an end if `total` is given or the items have a length, and otherwise only counts.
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
    """Show a running clock, as `progress` shows a bar, during a call with no steps to count."""
    with ExitStack() as stack:
        layout = "{desc} [{elapsed}]"
        clock = cache(lambda: stack.enter_context(_bar(description, bar_format=layout)))
        with ticking(lambda: clock().refresh()):
            yield


@contextmanager
def ticking(tick: Callable[[], object]) -> Iterator[None]:
    """Call `tick` every `PATIENCE` seconds, from another thread, until the block ends."""
    finished = Event()

    def repeat() -> None:
        while not finished.wait(PATIENCE):
            tick()

    (thread := Thread(target=repeat)).start()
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
