"""Checks of arguments, with the wording that every error shares."""

import math
from collections.abc import Collection, Hashable, Iterable
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any

import pandas as pd


def listing(items: Iterable[object], most: int = 8) -> str:
    """Name the first few items, for a message.

    Examples
    --------
    >>> listing("abcd", most=2)
    "'a', 'b' and 2 more"
    """
    names = [repr(item) if isinstance(item, str) else str(item) for item in items]
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def check_choice(what: str, value: Hashable, choices: Collection[Hashable]) -> None:
    """Raise a ValueError, with the nearest spelling, unless `value` is one of the choices.

    Examples
    --------
    >>> check_choice("attribute", "Age", ["age", "sex"])
    Traceback (most recent call last):
    ValueError: Unknown attribute 'Age'. Did you mean 'age'? The choices are 'age', 'sex'.
    """
    if isinstance(value, Hashable) and value in choices:
        return
    spellings = {str(choice).lower(): choice for choice in choices}
    near = get_close_matches(str(value).lower(), spellings, n=1)
    hint = f" Did you mean {spellings[near[0]]!r}?" if near else ""
    raise ValueError(f"Unknown {what} {value!r}.{hint} The choices are {listing(choices, 30)}.")


def check_share(what: str, value: float) -> None:
    """Raise a ValueError unless `value` is a number from 0 to 1.

    Examples
    --------
    >>> check_share("theta", 5)
    Traceback (most recent call last):
    ValueError: theta must be a number from 0 to 1, not 5.
    """
    if not (isinstance(value, Real) and 0 <= float(value) <= 1):
        raise ValueError(f"{what} must be a number from 0 to 1, not {value!r}.")


def check_amount(what: str, value: Any, of: Hashable = None) -> float:
    """Return `value` as a float, or raise a ValueError unless it is finite and not negative.

    Examples
    --------
    >>> check_amount("The cost", -1, of="age")
    Traceback (most recent call last):
    ValueError: The cost of 'age' must be a finite number from 0 up, not -1.
    """
    if not (isinstance(value, (int, float, Real)) and 0 <= float(value) < math.inf):
        whose = "" if of is None else f" of {of!r}"
        raise ValueError(f"{what}{whose} must be a finite number from 0 up, not {value!r}.")
    return float(value)


def check_count(what: str, value: Any, least: int, most: int | None = None) -> None:
    """Raise a ValueError unless `value` is a whole number from `least` to `most`, or up.

    Examples
    --------
    >>> check_count("bins", 2.5, least=2)
    Traceback (most recent call last):
    ValueError: bins must be from 2 up, and a whole number, not 2.5.
    """
    if not (
        isinstance(value, Integral) and least <= int(value) and (most is None or value <= most)
    ):
        reach = "up" if most is None else f"to {most:,}"
        raise ValueError(f"{what} must be from {least} {reach}, and a whole number, not {value!r}.")


def check_distinct(what: str, names: pd.Index) -> None:
    """Raise a ValueError that lists the names that occur more than once, if any do.

    Examples
    --------
    >>> check_distinct("node", pd.Index(["Ann", "Bo", "Ann"]))
    Traceback (most recent call last):
    ValueError: Duplicate node 'Ann'. Rename or drop the copies.
    """
    if names.has_duplicates:
        repeated = names[names.duplicated()].unique()
        raise ValueError(f"Duplicate {what} {listing(repeated)}. Rename or drop the copies.")


def check_index(objects: pd.Index) -> None:
    """Raise a ValueError unless each index label says which object is meant.

    Examples
    --------
    >>> check_index(pd.Index(["Ann", "Ann"]))
    Traceback (most recent call last):
    ValueError: Objects share an index label, 'Ann'. Use frame.reset_index(drop=True).
    """
    if objects.has_duplicates:
        shared = listing(objects[objects.duplicated()].unique())
        raise ValueError(
            f"Objects share an index label, {shared}. Use frame.reset_index(drop=True)."
        )


def check_frame(frame: pd.DataFrame) -> None:
    """Raise unless `frame` is a DataFrame with rows, and with columns of distinct names.

    Examples
    --------
    >>> check_frame(pd.DataFrame(columns=["a"]))
    Traceback (most recent call last):
    ValueError: The table is empty: it has no rows.
    """
    if not isinstance(frame, pd.DataFrame):
        raise TypeError(
            f"Expected a pandas DataFrame, not a {type(frame).__name__}. "
            "Use pd.DataFrame(data, columns=...) or pd.read_csv(path) first."
        )
    if frame.empty:
        raise ValueError(f"The table is empty: it has no {'columns' if len(frame) else 'rows'}.")
    check_distinct("column name", frame.columns)


def check_objects(objects: int, most: float) -> None:
    """Refuse more objects than a method that compares every pair can get through.

    Examples
    --------
    >>> check_objects(60, most=50)
    Traceback (most recent call last):
    ValueError: This method compares every pair of objects, and 60 are past its limit of 50. ...
    """
    if objects > most:
        raise ValueError(
            f"This method compares every pair of objects, and {objects:,} are past its limit "
            f"of {most:,}. Take a sample: table.sample({most})."
        )
