"""What one printed cell says: a number, how precise it is, and what is attached to it."""

import math
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple
from unicodedata import normalize

from rsutils.report.audits.markup import BOLD
from rsutils.report.printed import printed_number

_NUMBER = r"(?:\d+(?:[.,]\d+)*\.?|\.\d+)(?: ?[eE] ?[-+]?\d{1,3}(?!\d))?"
_MARK = r"[*∗⋆★†‡§•●○◦∘°⊕⊖⊙↑↓▲▼△▽✓≈=~∼+^_-]"
_TAIL = (
    rf"(?: ?_? ?± ?{_NUMBER}(?: ?%)?| ?[(\[][^()\[\]]*[)\]]| ?[_^] ?[\w.]+|(?: ?{_MARK})(?![\d.])"
    r"|[⁰¹²³⁴-⁹]|(?<=\d)[a-dsv](?!\w))"
)
SCORE = rf"[*∗†‡•↑↓~≈]? ?(?P<number>[-+]?{_NUMBER})(?: ?%)?(?P<tail>{_TAIL}*+)"
PAIR = rf"({BOLD}?\d*\.\d+%?) ?/ ?({BOLD}?\d*\.\d+%?)"
COUNTS = r"[(\[]?(\d+) ?[/:|-] ?(\d+) ?[/:|-] ?(\d+)[)\]]?"
GAP = r"(?i:[-?*×x/✗_.]+|n[/.]?a\.?|nan|none|null|oo[mtr]|t/?o|tle|dnf|timeout|failed|[<>] ?\d\S*)"
_IN_A_CELL = re.compile(rf"{SCORE}(?P<spread> \d*\.\d+| \d\d?)?")
_SIGNS = str.maketrans("−–—‐‑∓（）", "-----±()")


class Entry(NamedTuple):
    """One cell. `unit` is the worth of its last digit, and `value` is NaN if it has no score."""

    text: str
    value: float = math.nan
    unit: float = 0.0
    bold: bool = False
    bracket: str = ""
    counts: tuple[int, ...] = ()
    span: tuple[float, float] | None = None  # for a bound, such as "<0.05"

    @property
    def filled(self) -> bool:
        """Whether it holds a score or a win/tie/loss count."""
        return bool(self.counts) or not math.isnan(self.value)


def tidy(text: str) -> str:
    """Spell signs and powers of ten in one way."""
    text = re.sub(r"\+ ?/ ?-|\+-", "±", text.translate(_SIGNS))
    text = re.sub(r"(?<=[×x·⋅]10)[⁻⁰¹²³⁴-⁹]+|(?<=[×x·⋅] 10)[⁻⁰¹²³⁴-⁹]+", _power, text)
    return re.sub(r"(?<=\d) ?[×x·⋅] ?10 ?(?:\^ ?|(?=-))([-+]?\d+)", r"e\1", text)


def _power(raised: re.Match[str]) -> str:
    return "^" + normalize("NFKC", raised[0]).translate(_SIGNS)


def decimal_mark(texts: Iterable[str]) -> Literal[".", ","]:
    """Choose the comma only if some number has one that cannot be parting thousands."""
    numbers = (re.match(rf"{BOLD}?[-+]?([\d.,]+)", text) for text in texts)
    found = [number[1] for number in numbers if number]
    commas = any(re.fullmatch(r"0,\d+|\d+,(\d\d?|\d{4,})", number) for number in found)
    return "," if commas else "."


def read_entry(cell: str, mark: Literal[".", ","] = ".") -> Entry | None:
    """Read a cell, or return None if it is neither a number nor a sign for a gap."""
    text = " ".join(cell.replace(BOLD, "").split())
    tidied = tidy(text)
    if not text or re.fullmatch(GAP, tidied):
        return Entry(text)
    if counts := re.fullmatch(COUNTS, tidied):
        return Entry(text, counts=tuple(map(int, counts.groups())))
    if not (match := _IN_A_CELL.fullmatch(tidied)):
        return None
    digits = match["number"].replace(" ", "")
    number = printed_number(digits, "." if "." in digits else mark)
    if number is None or abs(number.adjusted()) > 300:
        return None
    if match["spread"] and float(match["spread"]) > abs(number) / 2:
        return None  # more likely two cells that ran together than a score and its deviation
    brackets = re.findall(r"[(\[] ?(\d+(?:[.,]\d+)?) ?[)\]]", match["tail"])
    bracket = brackets[-1].replace(",", ".") if brackets else ""
    bold = bool(re.match(rf"\D*{BOLD}", cell))
    return Entry(text, float(number), 10.0 ** int(number.as_tuple().exponent), bold, bracket)


def typed(what: str, printed: object) -> Entry:
    """Read a number that the user typed from the paper's text."""
    if not isinstance(printed, str | int):
        raise TypeError(f'Type {what} as a string, "{printed}", so that its precision is known.')
    entry = read_entry(str(printed), decimal_mark([str(printed)]))
    if entry is None or math.isnan(entry.value):
        raise ValueError(f'{what} must be a number as printed, such as "9.28", not {printed!r}.')
    return entry


def interval(entry: Entry) -> tuple[float, float]:
    """Return the ends of all that could be printed so, whether it was rounded or cut short."""
    below = 0.5 if entry.value > 0 else 1
    return entry.span or (entry.value - below * entry.unit, entry.value + entry.unit)
