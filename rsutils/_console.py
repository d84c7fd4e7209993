"""Printing signs such as ≥ where the output cannot encode them, as often on Windows."""

import codecs
import sys
from io import TextIOWrapper

_SPELLINGS = str.maketrans({"≥": ">=", "≤": "<=", "≠": "!=", "∧": "and", "→": "->", "−": "-"})


def spell_what_cannot_be_printed() -> None:
    """Make `print` write ``>=`` where it would fail on ``≥``. What printed before is unchanged.

    This is done to the stream, because our signs also reach it inside pandas' own text.
    """
    stream = sys.stdout
    if (
        isinstance(stream, TextIOWrapper)
        and stream.errors in ("strict", "surrogateescape")
        and not codecs.lookup(stream.encoding).name.startswith("utf")
    ):
        codecs.register_error("rsutils.spell", _spell)
        stream.reconfigure(errors="rsutils.spell")


def _spell(error: UnicodeError) -> tuple[str, int]:
    """Replace the characters that failed by their spelling, or else by their escape code."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    spelt = error.object[error.start : error.end].translate(_SPELLINGS)
    return spelt.encode("ascii", "backslashreplace").decode(), error.end
