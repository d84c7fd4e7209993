"""Checks of arguments, with the wording that every error shares."""

import math
from collections.abc import Collection, Hashable, Iterable
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any

import pandas as pd


def listing(items: Iterable[object], most: int = 8) -> str:
    """Name the first few items, for a message."""
    names = [repr(item) if isinstance(item, str) else str(item) for item in items]
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def name_of(function: object) -> str:
    """Name a user's function, for a message."""
    function = getattr(function, "func", function)
    return getattr(function, "__name__", type(function).__name__)


def check_choice(what: str, value: Hashable, choices: Collection[Hashable]) -> None:
    """Raise a ValueError, with the nearest spelling, unless `value` is one of the choices."""
    if isinstance(value, Hashable) and value in choices:
        return
    spellings = {str(choice).lower(): choice for choice in choices}
    near = get_close_matches(str(value).lower(), spellings, n=1)
    hint = f" Did you mean {spellings[near[0]]!r}?" if near else ""
    raise ValueError(f"Unknown {what} {value!r}.{hint} The choices are {listing(choices, 30)}.")


def check_share(what: str, value: float) -> None:
    """Raise a ValueError unless `value` is a number from 0 to 1."""
    if not (isinstance(value, Real) and 0 <= float(value) <= 1):
        raise ValueError(f"{what} must be a number from 0 to 1, not {value!r}.")


def check_amount(what: str, value: Any, of: Hashable = None) -> float:
    """Return `value` as a float, or raise a ValueError unless it is finite and not negative."""
    if not (isinstance(value, (int, float, Real)) and 0 <= float(value) < math.inf):
        whose = "" if of is None else f" of {of!r}"
        raise ValueError(f"{what}{whose} must be a finite number from 0 up, not {value!r}.")
    return float(value)


def check_count(what: str, value: Any, least: int, most: int | None = None) -> None:
    """Raise a ValueError unless `value` is a whole number from `least` to `most`, or up."""
    if not (
        isinstance(value, Integral) and least <= int(value) and (most is None or value <= most)
    ):
        reach = "up" if most is None else f"to {most:,}"
        raise ValueError(f"{what} must be from {least} {reach}, and a whole number, not {value!r}.")


def check_distinct(what: str, names: pd.Index) -> None:
    """Raise a ValueError that lists the names that occur more than once, if any do."""
    if names.has_duplicates:
        repeated = names[names.duplicated()].unique()
        raise ValueError(f"Duplicate {what} {listing(repeated)}. Rename or drop the copies.")


def check_index(objects: pd.Index) -> None:
    """Raise a ValueError unless each index label says which object is meant."""
    if objects.has_duplicates:
        shared = listing(objects[objects.duplicated()].unique())
        raise ValueError(
            f"Objects share an index label, {shared}. Use frame.reset_index(drop=True)."
        )


def check_frame(frame: pd.DataFrame) -> None:
    """Raise unless `frame` is a DataFrame with rows, and with columns of distinct names."""
    if not isinstance(frame, pd.DataFrame):
        raise TypeError(
            f"Expected a pandas DataFrame, not a {type(frame).__name__}. "
            "Use pd.DataFrame(data, columns=...) or pd.read_csv(path) first."
        )
    if frame.empty:
        raise ValueError(f"The table is empty: it has no {'columns' if len(frame) else 'rows'}.")
    check_distinct("column name", frame.columns)


def check_objects(objects: int, most: float) -> None:
    """Refuse more objects than a method that compares every pair can get through."""
    if objects > most:
        raise ValueError(
            f"This method compares every pair of objects, and {objects:,} are past its limit "
            f"of {most:,}. Take a sample: table.sample({most})."
        )
