"""Numbers as people write them: either decimal mark, grouped digits, a currency or percent sign."""

import re
from collections.abc import Iterable

from rsutils.tables.reading.sheet import POINT

MARKS = ".,"
_SPACES = " \u00a0\u202f'’"
SIGNS = "%$€£"


def _pattern(mark: str) -> re.Pattern[str]:
    point, group = f"[{mark}{POINT}]", f"[{MARKS.replace(mark, '')}{_SPACES}]"
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+)"
    number = rf"(?:{whole}(?:{point}\d*)?|{point}\d+)(?:[eE][-+]?\d+)?"
    return re.compile(rf"[-+−]?(?:[{SIGNS}]\s?-?)?{number}(?:\s?[{SIGNS}])?", re.ASCII)


NUMBER = {mark: _pattern(mark) for mark in MARKS}
SPACED = re.compile(r"[-+−]?\d{1,3} \d{3}")  # might as well be two numbers, or a code
CLEARLY_SPACED = re.compile(r".*\d \d{3}[ .,]\d.*")


def fitting_marks(texts: Iterable[str]) -> str:
    """Return the decimal marks under which all the texts are numbers."""
    return "".join(mark for mark in MARKS if all(map(NUMBER[mark].fullmatch, texts)))


def to_numbers(texts: list[str], mark: str) -> list[float]:
    """Convert texts that fit a decimal mark. A sign of percent or currency is dropped."""
    dropped = MARKS.replace(mark, "") + _SPACES + SIGNS + "\t"
    plain = str.maketrans(f"{mark}{POINT}−", "..-", dropped)
    return list(map(float, "\n".join(texts).translate(plain).split()))


def plain_number(text: str) -> float | None:
    """Read one text as a number if it is one, so that -1 also matches -1.00 and -1,0."""
    try:
        return float(text.replace(POINT, ".").replace(",", "."))
    except ValueError:
        return None
