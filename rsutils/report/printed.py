"""Reading a value as a paper prints it, and comparing ours with it."""

import re
from collections.abc import Iterable, Mapping
from decimal import ROUND_HALF_UP, Context, Decimal
from numbers import Real
from typing import Any, Literal

import numpy as np


def printed_number(text: str, decimal: Literal[".", ","] | None = None) -> Decimal | None:
    """Read a printed number, keeping the decimals that it shows.

    Parameters
    ----------
    text : str
        With a decimal point or a decimal comma. Thousands may be set off in groups of three.
    decimal : {".", ","}, optional
        The decimal mark, if it is known. Otherwise a point is tried first. Only a number such as
        "1,234" can then be read in two ways, and it raises ValueError.

    Returns
    -------
    Decimal or None
        None if the text is not a number.

    Examples
    --------
    >>> printed_number("85,30"), printed_number("−1,000.5"), printed_number("Flu")
    (Decimal('85.30'), Decimal('-1000.5'), None)
    """
    text = re.sub("[−–]", "-", text.strip())
    found = {}
    for mark in decimal or ".,":
        other = "," if mark == "." else "."
        whole = rf"\d+|[1-9]\d{{0,2}}(?:[{other}\s]\d{{3}})+"
        if re.fullmatch(rf"[-+]?(?:(?:{whole})(?:\{mark}\d*)?|\{mark}\d+)(?:[eE][-+]?\d+)?", text):
            found[mark] = Decimal(re.sub(rf"[{other}\s]", "", text).replace(mark, "."))
    if len(set(found.values())) > 1 and "," in text:
        raise ValueError(f"{text!r} could mean {found['.']} or {found[',']}. Type one of those.")
    return next(iter(found.values()), None)


def match(printed: Any, computed: Any) -> tuple[bool, str]:
    """Say whether the two agree, and write ours the way the paper writes its own."""
    if isinstance(printed, float):
        raise TypeError(f"Type the printed {printed} as a string, so that its precision is known.")
    if isinstance(computed, np.ndarray):
        computed = computed.tolist()
    if isinstance(printed, Mapping):
        named = {key: match(value, computed[key]) for key, value in printed.items()}
        texts = {key: text for key, (_, text) in named.items()}
        return all(equal for equal, _ in named.values()), as_text(texts)
    if isinstance(printed, list) and _is_collection(computed):
        ours = list(computed)
        if len(ours) != len(printed):
            return False, as_text(ours)
        pairs = [match(*pair) for pair in zip(printed, ours, strict=True)]
        return all(equal for equal, _ in pairs), ", ".join(text for _, text in pairs)
    if isinstance(printed, set | frozenset) and _is_collection(computed):
        computed = set(computed)
    elif isinstance(printed, str) and isinstance(computed, Real) and np.isfinite(float(computed)):
        if (number := printed_number(printed)) is None:
            return False, as_text(computed)
        # 12 digits first, so that a half stored as 0.62499999999999994 still rounds up.
        exact = Decimal(f"{float(computed):.12g}")
        rounded = exact.quantize(number, ROUND_HALF_UP, Context(prec=400))
        return rounded == number, f"{rounded:zf}"
    elif _is_collection(computed):
        computed = tuple(computed)
        return isinstance(printed, tuple) and printed == computed, as_text(computed)
    return bool(printed == computed), as_text(computed)


def as_text(value: Any) -> str:
    """Write a value for the ledger, with the members of a set in order."""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, set | frozenset):
        members = sorted(map(as_text, value), key=lambda text: (len(text), text))
        return "{" + ", ".join(members) + "}"
    if isinstance(value, Mapping):
        return "; ".join(f"{as_text(key)}: {as_text(item)}" for key, item in value.items())
    if isinstance(value, tuple):
        return f"({', '.join(map(as_text, value))})"
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def _is_collection(value: Any) -> bool:
    return (
        isinstance(value, Iterable) and not isinstance(value, str) and getattr(value, "ndim", 1) > 0
    )
