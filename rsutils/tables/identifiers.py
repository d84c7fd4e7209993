"""Recognising the columns that only say which row it is: record numbers, names and dates.

Such a column tells all the rows apart, so it looks like a perfect reduct, and it says nothing about
a new row. The tests here read a column's heading and its set of values, never the order of the
rows or the labels.
"""

import re
from collections.abc import Collection, Hashable

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from rsutils.tables.columns import BOXED_NUMBERS, DATES

# Fewer values than this can all differ by chance, as they do in a textbook's table.
MANY, MANY_IF_HEADED_SO = 15, 5

NUMBERING = re.compile(
    r"(patient|record|case|serial|subject|participant|respondent|sample|customer|client|user"
    r"|member|employee|student|account|invoice|order|ticket|transaction|phone|id)"
    r"( ?(id|no|nr|num|number|code))+|patient|participant|respondent|mrn|ssn"
)
NAMING = re.compile(
    rf"{NUMBERING.pattern}|(.* )?(id|uuid|identifier|name|surname)|id .*|record|serial|subject"
    "|编号|序号"
)
MAY_BE_KINDS = re.compile(r".* name|subject")  # a drug's name, or a school subject
COUNTING = re.compile(r"|no|nr|index|row|case|obs|unnamed 0")
DATING = re.compile(r"(.* )?(date|time ?stamp)|date .*")
LEAST_DATE = 10_000  # as 20250415, a spreadsheet's serial or Unix time; less is a year or a count
HEADED = re.compile("|".join(kind.pattern for kind in (NAMING, COUNTING, DATING)))
MEASURING = re.compile(
    r"\b(dose|dosage|salary|wage|income|price|cost|amount|age|year|weight|height|length|size"
    r"|temperature|pressure|score|level|rate|count|duration|hour|minute|mg|kg|ml|cm)s?\b"
)
WRITTEN_DATE = re.compile(
    r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3(\d\d){1,2}"
    r"|(\d\d?[ -][^\W\d]{3,9}|[^\W\d]{3,9} \d\d?,?)[ -](\d\d){1,2})([ T]\d\d?:\d\d.*)?"
)


def find_identifiers(
    frame: pd.DataFrame,
    values: NDArray[np.float64],
    contents: dict[int, str],
    coded: Collection[Hashable],
) -> set[Hashable]:
    """Name the identifiers, given what `encode` made of the frame and the columns of codes."""
    names = frame.columns.tolist()
    if len(names) == 1 and not contents:  # a lone run of numbers is what there is to learn from
        return set()
    found = {names[i] for i, content in contents.items() if content in DATES} - set(coded)
    # Most columns are cleared by their range alone, which for text is its number of categories.
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    with np.errstate(over="ignore"):
        span = np.where((low % 1 == 0) & (high % 1 == 0), high - low + 1, 0)
    wide = np.flatnonzero(span >= MANY_IF_HEADED_SO)
    known, span = len(values) - np.isnan(values.T[wide]).sum(axis=1), span[wide]
    many = span >= MANY
    dense = many & (0.9 * known <= span) & (span <= 3 * known)
    varied, headings = many | (span == known), _spell([names[i] for i in wide])
    for i, heading, is_varied, is_dense in zip(wide, headings, varied, dense, strict=True):
        name = names[i]
        codes = i in contents or name in coded
        suspect = is_dense or codes and is_varied or HEADED.fullmatch(heading)
        if suspect and is_identifier(frame[name], coded=name in coded):
            found.add(name)
    return found


def _spell(names: list[Hashable]) -> list[str]:
    """Spell headings as lower-case words, so that "PatientID" and "patient_id" are the same."""
    lines = "\n".join([str(name).replace("\n", " ") for name in names])
    lines = re.sub(r"[^\w\n]+|_+|(?<=[a-z])(?=[A-Z])", " ", lines).lower()
    return [" ".join(line.split()) for line in lines.split("\n")[: len(names)]]


def is_identifier(column: pd.Series, *, coded: bool = False, leading: bool = False) -> bool:
    """Judge a column. `coded` numbers count as text, and a `leading` column needs fewer rows."""
    if getattr(column.dtype, "ordered", False):  # grades or intervals
        return False
    known, [heading] = column.dropna(), _spell([column.name])
    distinct = np.asarray(known.unique())
    is_text = infer_dtype(distinct) not in BOXED_NUMBERS
    numbers = pd.to_numeric(distinct.astype(str) if is_text else distinct, errors="coerce").astype(
        float
    )
    numbers = numbers[np.isfinite(numbers)]
    is_numeric = len(numbers) >= 0.9 * len(distinct)
    if len(distinct) < (2 if leading else MANY_IF_HEADED_SO) or is_numeric and (numbers % 1).any():
        return False
    repeats, many = len(known) - len(distinct), len(distinct) >= MANY
    dated = DATING.fullmatch(heading) and not (is_numeric and numbers.min() < LEAST_DATE)
    if (many or not repeats) and (dated or _are_written_dates(distinct)):
        return True
    if many and NUMBERING.fullmatch(heading) and not heading.endswith("code"):
        return True  # however often each patient comes
    if NAMING.fullmatch(heading) and not MAY_BE_KINDS.fullmatch(heading):
        return len(distinct) > len(known) / 2
    if NAMING.fullmatch(heading):
        return repeats < len(known) / (2 if many else 10)
    counting = bool(COUNTING.fullmatch(heading))
    if MEASURING.search(heading) or repeats > len(known) / 10:
        return False
    if coded or not is_numeric:
        return counting or len(distinct) >= (MANY_IF_HEADED_SO if leading else MANY)
    if len(numbers) < len(distinct):  # a measurement with a stray word, which the table refuses
        return False
    span = np.ptp(numbers) + 1
    if leading and numbers.min() in (0, 1) and span == len(numbers) == len(known):
        return counting or len(known) >= MANY_IF_HEADED_SO
    # Measurements that lay as close together as row numbers do would often have been equal.
    consecutive = span <= 3 * len(known) and np.diff(np.sort(numbers)).min() == 1
    return bool(consecutive and (counting or len(known) ** 2 / (2 * span) > 7 + 4 * repeats))


def _are_written_dates(distinct: NDArray) -> bool:
    """Say whether nine in ten of the values are text such as "15/04/2025" or "3 May 2024"."""
    dates = sum(isinstance(v, str) and bool(WRITTEN_DATE.fullmatch(v)) for v in distinct.tolist())
    return dates >= 0.9 * len(distinct)
