"""Text copied from a PDF, where the same spaces part the cells and the words of a name."""

import re
from collections.abc import Sequence
from statistics import multimode

from rsutils._checks import listing
from rsutils.report.audits.entries import COUNTS, GAP, PAIR, SCORE, tidy
from rsutils.report.audits.labels import CORNER, FACT, summary_kind
from rsutils.report.audits.markup import BOLD, Grid, plain

_CELL = rf"(?:{COUNTS}|{PAIR}|{BOLD}?{SCORE}|{GAP})(?= |$)"
_CAPTION = re.compile(r"(?i)(table|tab\.) ?[\dIVX]+\b|(notes?|bold|the) ")
_SCORES = re.compile(r"\d[.,]\d+\S*[\s±]+\S*\d[.,]\d+\S*\s*$")  # "The Mushroom 9.1 9.2" is a row
# Ever bolder guesses at which spaces lie inside a heading.
_JOINS = [
    r"(?i:(?<=data) (?=sets?\b))| (?=[(\[+↑↓%])|(?<=[+=,]) | (?==)",
    r"(?i)(?<=naive) | (?=(forests?|trees?|nets?|networks?|regression|methods?|algorithm|data)\b)",
    r"(?i)(?<=avg) |(?<=avg\.) |(?<=mean) (?=rank)|(?<=average) (?=rank)",
    r" (?=[a-z]+\b(?!-)|\d+\b)",
]


def split_at_spaces(text: str, names: Sequence[str] | None) -> Grid:
    """Take numbers from the end of each line. What is left before them is the row's name."""
    lines = [line for line in text.splitlines() if re.search(r"\w", line)]
    caption = [line for line in lines if _CAPTION.match(line.strip()) and not _SCORES.search(line)]
    lines = [line for line in lines if line not in caption]
    rows = [_cells(tidy(plain(line))) for line in lines]
    numbered = [row for row in rows if len(row) > 3 and row[1].isdigit()]
    if len(numbered) > 2 and all(row[1] == str(i) for i, row in enumerate(numbered, 1)):
        for row in numbered:  # "Set 1", "Set 2", ...
            row[:2] = [" ".join(row[:2])]
    widths = [len(row) - 1 for row in rows if len(row) > 2 and _has_digits(row)]
    if not widths:
        raise ValueError(
            "No table was found: no line ends in two or more numbers. Give a line for each row, "
            "with its name first, below a line of headings."
        )
    width = min(multimode(widths))
    # A line with a score in it is a row, so that a broken one is reported and not passed over.
    body = [
        i
        for i, (row, line) in enumerate(zip(rows, lines, strict=True))
        if ((len(row) > min(2, width - 1) or summary_kind(row[0])) and _has_digits(row))
        or (i and re.search(r"(?<!\S)\d+[.,]\d+(?!\w*k\b)", line) and not _has_corner(line))
    ]
    whole = names is None and not re.search(r"\d[.,]\d", lines[0])
    if body[:1] == [0] and len(body) > 1 and (whole or CORNER.fullmatch(rows[0][0])):
        body = body[1:]  # headings can be numbers
    found = [_fit(rows[i], width, lines[i]) for i in body]
    header = _header(lines[: body[0]], width, names)
    found = [_padded(row, header[-1][1:]) for row in found]
    return Grid(header + found, " ".join(caption + lines[: body[0]]))


def _has_corner(line: str) -> bool:
    return bool(CORNER.fullmatch(line.split()[0]))


def _padded(row: list[str], headings: list[str]) -> list[str]:
    """Put back the blanks of a summary row, where the headings show which cells they were."""
    name, *cells = row
    if len(cells) == len(headings):
        return row
    blank = [bool(FACT.fullmatch(heading)) for heading in headings]
    if summary_kind(name).startswith("win/"):
        ours = [bool(re.search(r"(?i)\b(ours?|proposed)\b", heading)) for heading in headings]
        blank = list(map(max, blank, ours))
    if len(cells) + sum(blank) != len(headings):
        return [name, *[""] * len(headings)]  # it is then reported as not checked
    return [name, *("" if b else cells.pop(0) for b in blank)]


def _has_digits(row: list[str]) -> bool:
    return any(re.search(r"\d", cell) for cell in row[1:])


def _cells(line: str) -> list[str]:
    """Split a line into its name and the run of numbers that ends it."""
    # A dash between numbers is a gap, and must not be taken for a mark on the number before it.
    line = re.sub(r"(?<= )[-?*×]+(?= |$)", lambda gap: "n/a" if gap[0] != "*" else "*", line)
    cells: list[str] = []
    name, at = [], 0
    while at < len(line):
        match = re.compile(_CELL).match(line, at) if at else None
        word = match[0] if match else line[at:].split(" ", 1)[0]
        if match:
            cells.append(word)
        else:
            name += [*cells, word]
            cells = []
        at += len(word) + 1
    return [" ".join(name), *cells]


def _fit(row: list[str], width: int, line: str) -> list[str]:
    """Give whole numbers back to the name until the row is as wide as the others."""
    name, *cells = row
    if re.search(r"\d\.\d+ \S*\d\.\d", name):
        cells = []  # scores inside the name: rows ran together, or a cell cannot be read
    while len(cells) > width and re.fullmatch(r"\d+( ?[(\[].*)?|n/a|[xX]", cells[0]):
        name += " " + cells.pop(0)
    if len(cells) < width and summary_kind(name):
        return [name, *cells]
    looks_like_name = (
        len(cells) > 1
        and re.fullmatch(r"[1-9]", cells[0])
        and all(re.match(r"\D?[2-9]\d[.,]\d", cell) for cell in cells[1:])
    )
    if len(cells) != width or (looks_like_name and not summary_kind(name) and width > 2):
        raise ValueError(
            f"The line {line.strip()!r} does not end in {width} scores, as the others do. Write a "
            "dash for an empty cell, and remove anything that is not part of the table."
        )
    return [name, *cells]


def _header(lines: list[str], width: int, names: Sequence[str] | None) -> list[list[str]]:
    """Split the headings, and a line above them if they repeat under each of its names."""
    if names is not None and len(names) == width:
        return [["", *names]]
    lower = _headings(lines[-1], width) if lines else None
    if lower and (period := len(set(lower[1:]))) < width and width % period == 0:
        count = width // period
        upper = ["", *names] if names else _headings(lines[-2], count) if lines[1:] else None
        if upper and len(upper) == count + 1:
            return [[upper[0], *(name for name in upper[1:] for _ in range(period))], lower]
        width = count
    elif names is None:
        # The line with the corner holds the headings, and any below it describe the columns.
        split = (_headings(line, width) for line in reversed(lines))
        if found := next((words for words in split if words and CORNER.fullmatch(words[0])), lower):
            return [found]
    seen = f"the headings {listing(lines[-2:])}" if lines else "a table without headings"
    raise ValueError(
        f"Cannot tell the names of the {width} columns of numbers from {seen}. "
        f"Give {width} names, from left to right, as names=[...]."
    )


def _headings(line: str, count: int) -> list[str] | None:
    """Split a line into the corner and `count` headings, if some reading gives that many."""
    line = re.sub(r"(?i)^\s*(no\.?|id|#)\s+(?=data|name)", "", line)  # serials join the names
    readings = [re.split(r"\s{2,}", line.strip())]
    line = plain(line)
    for join in _JOINS:
        line = re.sub(join, "\xa0", line)
        readings.append([word.replace("\xa0", " ") for word in line.split(" ")])
    for has_corner in (True, False):
        for words in readings:
            if len(words) == count + has_corner and bool(CORNER.fullmatch(words[0])) == has_corner:
                return words if has_corner else ["", *words]
    return readings[-1] if len(readings[-1]) == count + 1 else None
