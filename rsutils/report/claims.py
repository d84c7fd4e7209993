"""One row of a ledger, and counting the verdicts of many."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

import pandas as pd

from rsutils.report.shown import PLAIN

VERDICTS = [
    "reproduced",
    "fitted",
    "differs",
    "supported",
    "not supported",
    "inconclusive",
    "unavailable",
]
WHOSE = {"paper": "the paper's", "copy": "our copy's", "reconstruction": "our reconstruction's"}


@dataclass(frozen=True)
class Claim:
    """One row of a ledger or an audit. It shows itself in sentences.

    Parameters
    ----------
    where, claim : str
        The place in the paper, and what is claimed there.
    printed, computed : str
        The paper's value and ours.
    verdict : str
        One of `VERDICTS`, or "note".
    note : str
    surprise : bool
        The notebook's author did not expect this outcome.
    cause : str
        Why a value differs, or what an inconclusive verdict turns on.
    whose, right, matters : str
        As in `Ledger.check`.
    rule : str
        What an experimental effect had to be for the claim to hold.

    Examples
    --------
    >>> Claim("Example 1", "the mean", "0.5", "0.5", "reproduced")
    reproduced | Example 1, the mean: printed 0.5; ours 0.5
    """

    where: str
    claim: str
    printed: str
    computed: str
    verdict: str
    note: str = ""
    surprise: bool = False
    cause: str = ""
    whose: str = ""
    right: str = ""
    matters: str = ""
    rule: str = ""

    def _parts(self) -> tuple[str, list[str]]:
        """Return the verdict, and the lines that follow it."""
        values = f"printed {self.printed}; ours {self.computed}" if self.printed else self.computed
        if self.printed == "true":
            values = f"we find it {self.computed}"
        first = f"{self.where}, {self.claim}" + (f": {values}" * bool(values) * (not self.rule))
        cause = "Why" if self.verdict == "inconclusive" else "Cause"
        cause += f" ({WHOSE[self.whose]})" if self.whose else ""
        details = {
            "Rule": self.rule,
            "Effect": self.computed if self.rule else "",
            cause: self.cause,
            "What is right": self.right,
            "Does it matter": self.matters,
        }
        lines = [first, *(f"{label}: {text}" for label, text in details.items() if text), self.note]
        return "SURPRISE, " * self.surprise + self.verdict, [line for line in lines if line]

    def __repr__(self) -> str:
        verdict, lines = self._parts()
        return f"{verdict} | " + "\n    ".join(lines)

    def _repr_html_(self) -> str:
        verdict, (first, *rest) = self._parts()
        items = "".join(f"<li>{escape(line)}</li>" for line in rest)
        details = items and f"<ul>{items}</ul>"
        return f"<div {PLAIN}><b>{escape(verdict)}</b> · {escape(first)}{details}</div>"


def heading(where: str) -> str:
    """Return the notebook heading that a place stands under: all of it before a colon."""
    return where.partition(": ")[0]


def anchor(title: str) -> str:
    """Return the link to a heading, as Jupyter spells it."""
    return "#" + title.replace(" ", "-")


def scoreboard(ledgers: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Count the verdicts and the surprises of each ledger. Notes are not counted.

    Parameters
    ----------
    ledgers : dict of DataFrame
        Each ledger's `frame`, by name.

    Returns
    -------
    DataFrame
        A row for each ledger.

    Examples
    --------
    >>> claims = pd.DataFrame({"verdict": ["fitted", "fitted"], "surprise": False})
    >>> scoreboard({"paper": claims})[["fitted", "surprises"]]
           fitted  surprises
    paper       2          0
    """
    rows = [
        [*(claims["verdict"].eq(verdict).sum() for verdict in VERDICTS), claims["surprise"].sum()]
        for claims in ledgers.values()
    ]
    return pd.DataFrame(rows, list(ledgers), [*VERDICTS, "surprises"], dtype=int)
