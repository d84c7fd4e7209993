"""Checks of arguments, with the wording that every error shares."""

from collections.abc import Collection, Hashable, Iterable
from difflib import get_close_matches
from numbers import Real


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
