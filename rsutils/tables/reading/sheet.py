"""What a file of any format is turned into: numbered rows of text."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

BAR = "\x1f"  # joins a row's cells, so that none needs quotes; str.strip takes it for a space
POINT = "\u2024"  # the point of a workbook's own numbers, which never groups thousands
MAX_CELLS = 20_000_000  # of a matrix, or of a workbook's sheet up to its last filled cell
TOP = 100  # rows in which the header may stand


@dataclass
class Sheet:
    """A file's rows by line number, and whatever the format itself says about the columns."""

    rows: dict[int, str]
    separator: str = ""
    names: list[str] = field(default_factory=list)
    decision: str | int | None = None
    nominal: dict[str, set[str]] = field(default_factory=dict)  # the allowed values, if listed
    unused: list[str] = field(default_factory=list)
    headless: bool = False


def tidy(cell: str) -> str:
    """Spell a cell with single spaces, and with one way to write each accented letter."""
    return unicodedata.normalize("NFC", " ".join(cell.replace(POINT, ".").split()))


def top(rows: Iterable[tuple[int, str]]) -> dict[int, list[str]]:
    """Split the first rows into cells; of very long rows, only a few."""
    found, size = {}, 0
    for line, row in rows:
        found[line], size = row.split(BAR), size + min(len(row), 100_000)
        if len(found) == TOP or size > 400_000:
            break
    return found


def find_header(rows: dict[int, list[str]], wanted: list[str]) -> tuple[int, int]:
    """Return the line and size of the fullest row that has a wanted name, if any are wanted."""
    best, size, place, keys = 0, 0, None, {tidy(name).casefold() for name in wanted}
    for line, row in rows.items():
        if len(row) > size:
            names = [tidy(cell).casefold() for cell in row]
            here = next((i for i, name in enumerate(names) if name in keys or not keys), None)
            filled = len(set(names) - {""}) if wanted else sum(map(bool, names))
            # Under a header with one blank, a label that spells the decision's name is still data.
            if here is not None and filled > size + (here == place and size > 1):
                best, size, place = line, filled, here
    return best, size
